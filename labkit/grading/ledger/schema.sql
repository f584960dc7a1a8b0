-- Everything that happens gets the next number, `at`. A `seen` is such a number too.
CREATE TABLE events (at INTEGER PRIMARY KEY, time TEXT, what TEXT);
CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT);

CREATE TABLE students (number INTEGER PRIMARY KEY, name TEXT, site TEXT, id TEXT, suffix TEXT);
-- How a student is recognised in a download: by an ID, or by a name in a certain place.
CREATE TABLE identities (identity TEXT PRIMARY KEY, student INTEGER);

CREATE TABLE files (digest TEXT PRIMARY KEY, zlib BLOB);
CREATE TABLE courses (digest TEXT PRIMARY KEY, json TEXT);
CREATE TABLE works (digest TEXT PRIMARY KEY, lesson TEXT, notebook TEXT, files TEXT);
CREATE TABLE grades (work TEXT, course TEXT, json TEXT, PRIMARY KEY (work, course));
CREATE TABLE attempts (
    student INTEGER, lesson TEXT, number INTEGER, at INTEGER, work TEXT, json TEXT,
    PRIMARY KEY (student, lesson, number)
);

-- What a person has entered in one cell. It replaces the entries there up to `seen`, and those whose
-- `origin` it lists in `replaces`. An entry has the same `origin` in every copy of the ledger.
CREATE TABLE entries (
    at INTEGER PRIMARY KEY, student INTEGER, lesson TEXT, item TEXT, work TEXT,
    field TEXT, value TEXT, out_of REAL, seen INTEGER, origin TEXT UNIQUE, marker TEXT, replaces TEXT
);
CREATE INDEX entries_by_student ON entries (student);

-- Who is to mark an answer. An open `panel` holds it `until` a time, and a share for good.
CREATE TABLE claims (
    student INTEGER, lesson TEXT, item TEXT, work TEXT, marker TEXT, panel TEXT, until REAL,
    PRIMARY KEY (student, lesson, item, work)
);

-- What each exported copy of a sheet, and each row of it, showed.
CREATE TABLE exports (key TEXT PRIMARY KEY, json TEXT);
