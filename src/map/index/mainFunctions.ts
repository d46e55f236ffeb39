/** Finds the `main` function in the languages whose programs start at one. */
import { textOf } from "../../text/utf8.ts"

const C_MAIN = /^(?:(?:int|void) )?main ?\(/m

const MAIN: Record<string, RegExp> = {
  go: /^func main\(\)/m,
  rust: /^(?:pub )?(?:async )?fn main\(/m,
  c: C_MAIN,
  cpp: C_MAIN,
  java: /^[ \t]*public static void main ?\(/m,
  kotlin: /^(?:suspend )?fun main\(/m,
  csharp: /^[ \t\w]{0,120}static [\w <>]{1,80} Main ?\(/m,
}

export const startsAtMain = (language: string): boolean => language in MAIN

/** A C library often ends with a `main` that tests it, under `#ifdef TEST`. */
const isForTests = (before: string): boolean => {
  const open: Array<string> = []
  for (const [line] of before.matchAll(/^#[ \t]*(?:if|endif).*/gm)) {
    if (line.includes("endif")) open.pop()
    else open.push(line)
  }
  return open.some((condition) => /^#[ \t]*if(?:def)? [^!]*TEST/.test(condition))
}

export const hasMain = (bytes: Buffer, language: string): boolean => {
  const main = MAIN[language]
  if (!main || (language === "go" && !bytes.includes("package main"))) return false
  // Searching the bytes spares most files their decoding.
  if (!bytes.includes(language === "csharp" ? " Main" : "main")) return false
  const text = textOf(bytes)
  const at = text.search(main)
  return at >= 0 && !isForTests(text.slice(0, at))
}
