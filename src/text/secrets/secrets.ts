/** Masks credentials in text, by their shape or by the name that they are given, in time linear in its length. */
import { namedSecrets, type TextKind } from "./namedSecrets.ts"
import { maskByShape, maskLines } from "./secretShapes.ts"

const mask = (given: string, kind: TextKind): string => {
  const text = maskByShape(given)
  let [masked, at] = ["", 0]
  for (const { start, end } of namedSecrets(text, kind)) {
    masked += text.slice(at, start) + maskLines(text.slice(start, end))
    at = end
  }
  return masked + text.slice(at)
}

/** For the text of a file. Keeps the number of lines. In code an unquoted value is an expression, and stays. */
export const maskSecrets = (text: string, isCode: boolean): string => mask(text, isCode ? "code" : "data")

const NAME_IN_FRONT = /^[ \t]*(?:(?:\d+: )?(?:export )?"?[\w.-]{1,40}"? ?[=:] ?(?=[^=\s]))?/

/** For the text of a secret file, where every value is a secret whatever its name. Keeps the number of lines. */
export const maskSecretFile = (text: string): string =>
  text.replace(/.+/g, (line) => {
    const name = NAME_IN_FRONT.exec(line)![0]
    return maskByShape(name) + maskLines(line.slice(name.length))
  })

/** For what was said, where prose, code and data are mixed. Keeps the number of lines. */
export const maskConversation = (text: string): string => mask(text, "conversation")
