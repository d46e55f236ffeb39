/** Everything that the CLI prints. A pipe gets the text exactly; a terminal never gets a control character from it. */
import { styleText } from "node:util"

type Style = Parameters<typeof styleText>[0]

/** Colours each line of already harmless text. It is used only on a terminal that wants colour. */
export type Painter = (line: string, paint: (style: Style, text: string) => string) => string

const PROGRESS_DELAY_MS = 300
const CLEAR_LINE = "\r\u001b[K"

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`

/** Control characters but newline and tab, and those that reorder text. */
export const harmless = (text: string): string => text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, escaped)

const paint = (style: Style, text: string): string => styleText(style, text, { validateStream: false })

const forTerminal = (stream: NodeJS.WriteStream, text: string, painter: Painter | undefined): string => {
  if (!painter || !stream.hasColors()) return harmless(text)
  return harmless(text).replace(/.+/g, (line) => painter(line, paint))
}

let progressShown = false

const write = (stream: NodeJS.WriteStream, text: string, painter?: Painter): void => {
  if (progressShown) process.stderr.write(CLEAR_LINE)
  progressShown = false
  stream.write(`${stream.isTTY ? forTerminal(stream, text, painter) : text}\n`)
}

export const print = (text: string, painter?: Painter): void => write(process.stdout, text, painter)

/** What makes text harmless is also valid in a JSON string, and means the same there. */
export const printJson = (value: unknown): void =>
  write(process.stdout, JSON.stringify(value, undefined, process.stdout.isTTY ? 2 : undefined))

export const printError = (text: string, code?: string): void => {
  const tag = `[${code}]`
  if (code === undefined) write(process.stderr, text)
  else write(process.stderr, `${tag} ${text}`, (line, paint) => line.replace(tag, paint("red", tag)))
}

/** Shows one line on a terminal's stderr, once the command has taken a while, until something is printed. */
export const showProgress = (message: string): void => {
  if (!process.stderr.isTTY || process.env.TERM === "dumb" || performance.now() < PROGRESS_DELAY_MS) return
  progressShown = true
  const line = harmless(message).replaceAll("\n", " ")
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1))
}
