/** The tables of `hash-store.sqlite`. Each `record` is packed by `records.ts`. Times are in milliseconds. */
export const RUNTIME_MIGRATIONS: ReadonlyArray<ReadonlyArray<string>> = [
  [
    `create table agents (
      agent text primary key, family text, salt integer not null, revision text not null, used integer not null,
      withdrawn blob not null
    ) without rowid`,
    "create table issued (id integer primary key, agent text not null, record blob not null)",
    "create index issued_by_agent on issued (agent)",
    `create table views (
      id integer primary key, agent text not null, file text not null, digest text not null, record blob not null
    )`,
    "create index views_by_file on views (agent, file)",
    "create index views_by_digest on views (digest)",
    "create table baselines (digest text not null unique, size integer not null, bytes blob not null)",
    `create table undo (
      id integer primary key, change text not null, agent text not null, file text not null, made integer not null,
      record blob not null
    )`,
    "create index undo_by_file on undo (agent, file)",
    "create index undo_by_change on undo (change)",
  ],
]
