/** Where a workspace's Points database is, and its tables. */
import { join } from "node:path"
import { workspaceName } from "../node/locations.ts"

export const pointsFile = (home: string, root: string): string => join(home, "points", `${workspaceName(root)}.sqlite`)

/** `n` is a Point's row number, which is always greater than its parent's. */
export const MIGRATIONS: ReadonlyArray<ReadonlyArray<string>> = [
  [
    // `session` is null for an imported Point that did not become its session's head.
    `create table points (
      n integer primary key autoincrement,
      id text not null unique,
      parent integer references points (n),
      session text
    )`,
    "create index points_by_session on points (session)",
    "create index points_by_parent on points (parent)",
    // Apart from `points`, so that walking a chain reads few pages.
    "create table records (point integer primary key references points (n) on delete cascade, body text not null)",
    `create table events (
      point integer not null references points (n) on delete cascade,
      place integer not null,
      type text not null,
      body text not null,
      primary key (point, place)
    )`,
    // `inherited` is a session's head until it has a Point of its own. `copied` is set where that Point's events
    // are in the session's own log, as in a fork. `log` is where its host keeps it.
    `create table sessions (
      id text primary key,
      inherited integer references points (n) on delete set null,
      copied integer not null default 0,
      log text
    )`,
    "create index sessions_by_point on sessions (inherited)",
    "create virtual table terms using fts5 (list, content = '', contentless_delete = 1, detail = none, tokenize = ascii)",
    "create trigger records_stay before update on records begin select raise(abort, 'A Point never changes.'); end",
    "create trigger events_stay before update on events begin select raise(abort, 'A Point never changes.'); end",
  ],
]
