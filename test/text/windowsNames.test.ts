import { expect, it } from "vitest"
import { windowsNameProblem, windowsSpellingProblem } from "../../src/text/windowsNames.ts"

it.each([
  ["nul", '"nul" for a device'],
  ["Aux.test.ts", '"Aux" for a device'],
  ["con .txt", '"con" for a device'],
  ["COM1", '"COM1" for a device'],
  ["lpt².log", '"lpt²" for a device'],
  ["conout$", '"conout$" for a device'],
  ["b.txt.", "no dot or space at the end"],
  ["b.txt ", "no dot or space at the end"],
  ["x".repeat(256), "255 characters"],
  ...Array.from('<>:"|?*\u0001', (character) => [`a${character}b`, `no ${JSON.stringify(character)}`]),
])("Windows cannot make a file or folder named %j", (name, why) => {
  expect(windowsNameProblem(`C:\\work\\${name}`, 1)).toContain(why)
  expect(windowsNameProblem(`\\\\server\\share\\${name}\\a.ts`, 2)).toContain(why)
  expect(windowsNameProblem(`C:\\${name}\\a.ts`, 1)).toBeUndefined()
  expect(windowsNameProblem(`/work/${name}`, 1)).toBeUndefined()
})

it.each(["null", "auxiliary.ts", "a.con", "com10", ".aux", ".env", "日志：12？.txt", "😀", "a b", "x".repeat(255)])(
  "Windows can make a file named %j",
  (name) => expect(windowsNameProblem(`C:\\${name}`, 9)).toBeUndefined(),
)

it.each([
  ["c:notes.txt", 'takes "c:" for a drive'],
  ["/c/Users/me/a.ts", "Start with C:/"],
  ["/mnt/d/a.ts", "Start with D:/"],
])("Windows would take %s for another place", (path, why) => expect(windowsSpellingProblem(path)).toContain(why))

it.each(["c:\\a", "C:/a", "c/a", "/code/a", "//c/share/a"])("Windows takes %s as it is meant", (path) =>
  expect(windowsSpellingProblem(path)).toBeUndefined(),
)
