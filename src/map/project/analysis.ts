/** What follows from a folder's files and history whatever the query, worked out again only when they change. */
import * as Effect from "effect/Effect"
import { findEntryPoints } from "./entryPoints.ts"
import type { FileFacts } from "../index/facts.ts"
import type { FolderIndex } from "../index/FolderIndex.ts"
import { type FolderSummary, summariseFolders } from "./folders.ts"
import type { History } from "../scan/history.ts"
import { scoreImportance } from "../rank/importance.ts"
import type { Pace } from "../../walk/pace.ts"
import { type Candidates, leadingConfigs } from "../rank/selection.ts"

export interface Analysis extends Omit<Candidates, "relevance"> {
  readonly history: History
  readonly folders: ReadonlyArray<FolderSummary>
}

export const analysisOf = Effect.fnUntraced(function* (
  index: FolderIndex,
  files: ReadonlyArray<FileFacts>,
  pace: Pace,
) {
  const { history } = index
  const last = index.analysis
  const sameFiles = last?.files.length === files.length && files.every((file, at) => file === last.files[at])
  if (sameFiles && last.history === history) return last
  const analysis: Analysis = {
    files,
    history,
    configs: leadingConfigs(files),
    entryPoints: yield* findEntryPoints(files, pace),
    importance: yield* scoreImportance(files, history, pace),
    folders: yield* summariseFolders(files, pace),
  }
  index.analysis = analysis
  return analysis
})
