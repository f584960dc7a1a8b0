"""The step player on a bubble sort of 52 reversed cards: time to screen, bytes and frame rate.

    python benchmarks/step_player.py

It needs the test extras, and chromium on PATH. Choosing the order Reversed is timed in a real
JupyterLab, until the first frame of the new recording has been painted. Bytes are everything on the
kernel's websocket. The frame rate while playing is set beside that of the same page at rest.
"""

import inspect
import json
import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from labkit import Deck, record
from labkit.widgets.sorting.step_view import lane_of
from tests.browser.harness import start_lab

REPEATS = 7
TARGET_MILLISECONDS = 500
TARGET_BYTES = 300_000
TARGET_SHARE_OF_FRAMES = 0.95


def bubble_sort(cards):
    for end in range(len(cards) - 1, 0, -1):
        for i in range(end):
            if cards[i].rank > cards[i + 1].rank:
                cards[i], cards[i + 1] = cards[i + 1], cards[i]


def wordy_bubble_sort(cards):
    """With a flag, whole passes and a temporary, which take over twice the steps."""
    swapped = True
    while swapped:
        swapped = False
        for i in range(len(cards) - 1):
            if cards[i].rank > cards[i + 1].rank:
                temp = cards[i]
                cards[i] = cards[i + 1]
                cards[i + 1] = temp
                swapped = True


SORTS = (bubble_sort, wordy_bubble_sort)

TIME_A_CHOICE = """async (output, order) => {
    const view = output.querySelector(".labkit-step-view");
    const changed = new Promise(resolve => {
        const observer = new MutationObserver(() => { observer.disconnect(); resolve(); });
        observer.observe(view, {attributeFilter: ["data-take"]});
    });
    const start = performance.now();
    const orders = output.querySelector(".widget-dropdown select");
    orders.value = order;
    orders.dispatchEvent(new Event("change", {bubbles: true}));
    await changed;
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""

FRAMES_A_SECOND = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const start = await frame();
    let frames = 1;
    while (await frame() - start < 3000) frames++;
    return frames / 3;
}"""


def verdict(is_met):
    return "met" if is_met else "MISSED"


def time_to_screen(notebook, player):
    times, sizes = [], []
    for _ in range(REPEATS):
        player.evaluate(TIME_A_CHOICE, "Sorted")  # Or the same recording would not be sent again.
        notebook.settle()
        notebook.traffic.reset()
        times.append(player.evaluate(TIME_A_CHOICE, "Reversed"))
        sizes.append(notebook.traffic.sent_bytes + notebook.traffic.received_bytes)
    time, size = statistics.median(times), max(sizes)
    print(
        f"  recorded and on screen: median {time:.0f} ms, worst {max(times):.0f} ms "
        f"(under {TARGET_MILLISECONDS}: {verdict(time < TARGET_MILLISECONDS)})\n"
        f"  {size:,} bytes (under {TARGET_BYTES:,}: {verdict(size < TARGET_BYTES)})"
    )


def frame_rates(notebook, player):
    at_rest = notebook.page.evaluate(FRAMES_A_SECOND)
    for speed in "Normal", "Very fast", "Flat out":
        player.get_by_label("Speed").select_option(speed)
        notebook.traffic.reset()
        player.get_by_role("button", name="Play").click()
        rate = notebook.page.evaluate(FRAMES_A_SECOND)
        player.get_by_role("button", name="Pause").click()
        print(
            f"  {speed:10}{rate:4.0f} frames a second, {rate / at_rest:.2f} × the page at rest "
            f"({verdict(rate / at_rest >= TARGET_SHARE_OF_FRAMES)}), "
            f"{notebook.traffic.sent} messages to the kernel"
        )


def size_of_a_step():
    print("Size of a recording before compression")
    for size in 13, 26, 52:
        recording = record(bubble_sort, Deck()[:size][::-1])
        steps, length = len(recording.steps), len(json.dumps(lane_of(recording, "", True)))
        print(f"  {size} cards: {steps:5,} steps, {length / steps:.0f} bytes a step")


def main():
    with start_lab() as lab:
        for sort in SORTS:
            notebook = lab.open_cells(
                "from labkit import Deck\nfrom labkit.widgets import StepPlayer",
                inspect.getsource(sort),
                f"StepPlayer({sort.__name__}, Deck()[::-1], pictures=True)",
                height=1200,
            ).run_all()
            player = notebook.output(2)
            player.locator(".labkit-card img").nth(51).wait_for()
            player.scroll_into_view_if_needed()
            print(f"{sort.__name__}, {len(record(sort, Deck()[::-1]).steps):,} steps")
            time_to_screen(notebook, player)
            frame_rates(notebook, player)
            lab.close_all()
    size_of_a_step()


if __name__ == "__main__":
    main()
