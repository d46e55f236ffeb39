/** The account of every file that a map met. */
import type { ScanResult } from "../index/FolderIndex.ts"
import { isOwnCodeByName } from "../index/kinds.ts"
import type { ScanLimits } from "./listing.ts"
import type { DropReason } from "./skipRules.ts"

export interface Coverage {
  /** Every file met: `kept`, `rankedOut` and all of `dropped`. Those inside a skipped folder are not met. */
  readonly candidates: number
  readonly kept: number
  readonly rankedOut: number
  readonly dropped: Readonly<Record<DropReason, number>>
  readonly foldersSkipped: number
  /** The shallowest of them. */
  readonly skippedFolders: ReadonlyArray<string>
  /** The source files among `dropped.tooLarge`, the smallest first. */
  readonly tooLargeSources: ReadonlyArray<{ readonly path: string; readonly size: number }>
  /** Which limit ended the scan before it had met every file, or `null`. */
  readonly stoppedAt: string | null
}

const MAX_NAMED_FOLDERS = 20
const MAX_NAMED_FILES = 200
/** Classifying paths is one uninterrupted piece of work, so only the shallowest are looked at. */
const MAX_CLASSIFIED = 2000

const describeLimit = (limit: keyof ScanLimits, { entries, bytes, milliseconds }: ScanLimits): string =>
  ({
    entries: `${entries} files and folders`,
    bytes: `${Math.ceil(bytes / 2 ** 20)} MiB of files`,
    milliseconds: `${milliseconds / 1000} seconds`,
  })[limit]

export const coverageOf = (scanned: ScanResult, kept: number, limits: ScanLimits): Coverage => ({
  candidates: Object.values(scanned.dropped).reduce((sum, count) => sum + count, scanned.files.length),
  kept,
  rankedOut: scanned.files.length - kept,
  dropped: scanned.dropped,
  foldersSkipped: scanned.skippedFolders.length,
  skippedFolders: scanned.skippedFolders.slice(0, MAX_NAMED_FOLDERS),
  tooLargeSources: scanned.tooLarge
    .slice(0, MAX_CLASSIFIED)
    .filter(({ path }) => isOwnCodeByName(path))
    .slice(0, MAX_NAMED_FILES)
    .sort((a, b) => a.size - b.size),
  stoppedAt: scanned.stoppedBy ? describeLimit(scanned.stoppedBy, limits) : null,
})
