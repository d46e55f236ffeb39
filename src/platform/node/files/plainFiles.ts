/**
 * Tells Belay's own local `Files` from one that a host has wrapped. A wrapper keeps `local: true` and may still deny or
 * hide files, so only the plain one may be bypassed for speed.
 */
import type { FilesService } from "../../../ports/Files.ts"

const READS = ["resolve", "stat", "read", "list"] as const

type Reads = Pick<FilesService, (typeof READS)[number]>

const plain = new WeakSet<object>()

/** Declares that these methods give just what is on this machine's disk. */
export const markPlain = <A extends Reads>(reads: A): A => {
  for (const method of READS) plain.add(reads[method])
  return reads
}

export const isPlainLocal = (files: FilesService): boolean =>
  files.local && READS.every((method) => plain.has(files[method]))
