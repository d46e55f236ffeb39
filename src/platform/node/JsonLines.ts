/** A file of one JSON object a line, to which another program adds. */
import { closeSync, fstatSync, openSync, readSync } from "node:fs"

const CHUNK_BYTES = 1024 * 1024
const NEWLINE = 10

const objectIn = (line: Buffer): object | undefined => {
  try {
    const value: unknown = JSON.parse(line.toString())
    return typeof value === "object" && value !== null ? value : undefined
  } catch {
    return undefined
  }
}

export class JsonLines<Record> {
  readonly path: string
  #offset = 0

  constructor(path: string) {
    this.path = path
  }

  /** The whole lines since the last call, up to the byte `end`. Damaged ones are skipped. A file that shrank starts over. */
  *added(end = Infinity): Generator<Record> {
    const file = openSync(this.path, "r")
    try {
      const size = Math.min(end, fstatSync(file).size)
      if (size < this.#offset) this.#offset = 0
      let parts: Array<Buffer> = []
      for (let position = this.#offset; position < size;) {
        const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - position))
        const chunk = buffer.subarray(0, readSync(file, buffer, { position }))
        if (chunk.length === 0) return
        let start = 0
        for (let stop = chunk.indexOf(NEWLINE); stop >= 0; stop = chunk.indexOf(NEWLINE, start)) {
          const record = objectIn(Buffer.concat([...parts, chunk.subarray(start, stop)]))
          parts = []
          start = stop + 1
          this.#offset = position + start
          if (record) yield record as Record
        }
        parts.push(chunk.subarray(start))
        position += chunk.length
      }
    } finally {
      closeSync(file)
    }
  }
}
