/** What `belay rewind` prints. */
import { unifiedHunks } from "../../../src/text/unifiedHunks.ts"
import { excerpt } from "../../../src/points/digest/transcript.ts"
import { quotedPath } from "../../../src/rewind/describe.ts"
import {
  CONFLICT_REASONS,
  type RewindPreview,
  type SnapshotDiff,
  type Turn,
  type TurnFile,
} from "../../../src/rewind/types.ts"
import type { Painter } from "../terminal.ts"

const PROMPT_CHARS = 100
const LISTED_FILES = 10

const fileLine = ({ path, status, from, notRestorable }: TurnFile): string =>
  `    ${status.padEnd(9)}${from === undefined ? "" : `${quotedPath(from)} → `}${quotedPath(path)}` +
  (notRestorable ? ` (not restorable: ${notRestorable})` : "")

const titleOf = ({ label, rewinds }: Turn): string =>
  !rewinds
    ? excerpt(label, PROMPT_CHARS)
    : rewinds.point
      ? `Restored Point ${rewinds.point}`
      : `Rewound to ${rewinds.turns[0]}`

export const turnLines = (turns: ReadonlyArray<Turn>): Array<string> =>
  turns.flatMap((turn) => {
    const { id, startedAt, agent, state, takenBack, problem, files } = turn
    const marks = [...(state === "ended" ? [] : [`[${state}]`]), ...(takenBack ? ["[taken back]"] : [])]
    return [
      [id, startedAt.replace(/:[\d.]+Z$/, "Z"), quotedPath(agent), ...marks, titleOf(turn)].join("  "),
      ...(problem ? [`    ${problem}`] : []),
      ...files.slice(0, LISTED_FILES).map(fileLine),
      ...(files.length > LISTED_FILES ? [`    and ${files.length - LISTED_FILES} more`] : []),
    ]
  })

export const diffLines = ({ path, status, hunks, binary, link, mode, bom }: SnapshotDiff): Array<string> => [
  `--- ${status === "created" ? "/dev/null" : quotedPath(`a/${path}`)}`,
  `+++ ${status === "deleted" ? "/dev/null" : quotedPath(`b/${path}`)}`,
  ...(link ? ["Symbolic link"] : []),
  ...(mode ? [`Mode ${mode.before.toString(8)} → ${mode.after.toString(8)}`] : []),
  ...(bom ? [`Byte order mark ${bom}`] : []),
  ...(binary ? ["Not shown as text"] : []),
  ...unifiedHunks(hunks),
]

export const outcomeLines = ({ restored, conflicts, reasons, shared }: RewindPreview, verb: string): Array<string> => {
  const isShared = new Set(shared)
  return [
    ...restored.map(
      (path) => `${verb} ${quotedPath(path)}${isShared.has(path) ? " (another session was at work too)" : ""}`,
    ),
    ...conflicts.map((path) => `Left alone ${quotedPath(path)}: ${CONFLICT_REASONS[reasons[path]!]}`),
    ...(restored.length === 0 ? ["Nothing to restore."] : []),
  ]
}

export const paintDiff: Painter = (line, paint) =>
  line.startsWith("+") ? paint("green", line) : line.startsWith("-") ? paint("red", line) : line
