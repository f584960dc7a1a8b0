// The page's copy of the answers: it saves this marker's marks, and hears of the others'.

const SLOW_SAVE_MS = 5000;
const NOT_YET = "Python has not answered yet. Keep this page open.";

export const wantsMark = ({ status }) => status === "to be marked" || status === "failed";
export const isUnmarked = (answer) => wantsMark(answer) && answer.points === null && !answer.isConflict;

export class Answers {
  /** `onChange` is called whenever a mark or its state may have changed. */
  constructor(ask, onChange) {
    Object.assign(this, { ask, onChange });
    this.known = new Map(); // One has `unsaved` changes until they are saved, and `trouble` if stuck.
    this.listed = []; // Those to the open item.
    this.mine = [];
    this.holders = new Map(); // The other marker who has each student.
  }

  get all() {
    return [...this.known.values()];
  }

  async start() {
    const started = await this.ask("start");
    this.now = started.now;
    started.rows.forEach((row) => this.merge(row));
    return started;
  }

  merge(row) {
    const key = JSON.stringify([row.item, row.student]);
    if (!this.known.has(key)) this.known.set(key, row);
    const answer = this.known.get(key);
    return answer.unsaved ? answer : Object.assign(answer, row);
  }

  /** Say where the marker is, and hear the news. With no student, this opens the item. */
  async sync(item, student = "") {
    const { now, rows, mine, holders } = await this.ask("news", item, student, this.now);
    const merged = rows.map((row) => this.merge(row));
    if (!student) this.listed = merged.filter((each) => each.item === item);
    Object.assign(this, { now, mine, holders: new Map(holders) });
    this.onChange();
  }

  /** The next answer for this marker. If Python is slow to share more out, it is any that is free. */
  nextAfter(current) {
    const place = this.listed.indexOf(current);
    const others = [...this.listed.slice(place + 1), ...this.listed.slice(0, Math.max(place, 0))];
    const free = others.filter((each) => isUnmarked(each) && !this.holders.has(each.student));
    const mine = new Set(this.mine);
    return free.find((each) => mine.has(each.student)) ?? free[0];
  }

  /** Save changes to what was shown at event `seen`. Says whether they are saved. */
  async save(answer, changes, seen) {
    const unsaved = { changes: { ...answer.unsaved?.changes, ...changes }, seen };
    Object.assign(answer, changes, { unsaved });
    const report = (news) => {
      if (answer.unsaved !== unsaved) return false; // The mark has been changed again.
      Object.assign(answer, news);
      this.onChange();
      return !answer.unsaved;
    };
    const timer = setTimeout(report, SLOW_SAVE_MS, { trouble: NOT_YET });
    try {
      const stands = await this.ask("save", answer.item, answer.student, unsaved.changes, seen);
      return report({ ...stands, unsaved: null, trouble: "" });
    } catch (error) {
      return report({ trouble: error.message });
    } finally {
      clearTimeout(timer);
    }
  }
}
