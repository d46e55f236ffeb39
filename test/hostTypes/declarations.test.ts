/** Belay imports no package of DSH, so here its own host types are held against what each version declares. */
import { spawnSync } from "node:child_process"
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { folderWith } from "../files/support.ts"
import { PROJECT } from "../support/dshProcess.ts"

const OWN_TYPES = ["types.ts", "variants.ts", "browser.ts"]

/** tsc spells out a type only in an error, so `main.ts` makes one. The last word keeps an empty list apart from `any`. */
const mainFor = (entry) => `import type { Found } from "./${entry}"
declare const found: [\`\${Found | "end"};\`]
export const spelledOut: 0 = found`

const differences = ({ modules, entry }, mistakes = []) => {
  if (!existsSync(join(PROJECT, modules)))
    throw new Error(`${modules} is missing. Run \`npm run host && npm run hosts\`.`)
  const sources = OWN_TYPES.map((name) => [name, readFileSync(join(PROJECT, "adapters/dsh/host", name), "utf8")])
  const types = join(PROJECT, "node_modules/@types")
  const folder = folderWith({
    ...Object.fromEntries(
      sources.map(([name, text]) => [
        name,
        mistakes.reduce((text, [right, wrong]) => text.replace(right, wrong), text),
      ]),
    ),
    "main.ts": mainFor(entry),
    "package.json": '{"type":"module"}',
    "tsconfig.json": JSON.stringify({
      extends: join(PROJECT, "tsconfig.json"),
      include: ["main.ts"],
      compilerOptions: { noErrorTruncation: true, typeRoots: [types], paths: { react: [`${types}/react/index.d.ts`] } },
    }),
  })
  cpSync(join(import.meta.dirname, "fixtures"), folder, { recursive: true })
  symlinkSync(join(PROJECT, modules), join(folder, "node_modules"), "junction")
  const tsc = join(PROJECT, "node_modules/typescript/bin/tsc")
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: folder, encoding: "utf8" })
  const [spelledOut = ""] = stdout.match(/^main\.ts.*"end;".*/m) ?? []
  // A mistake may also break the code that stands beside the types.
  if (mistakes.length === 0) expect(stdout.trim()).toBe(spelledOut)
  return Array.from(spelledOut.matchAll(/"([^"]+);"/g), ([, sentence]) => sentence).filter((each) => each !== "end")
}

const absent = (owner, ...members) => members.map((member) => `${owner}.${member} is absent`)

const IN_EVERY_VERSION = [
  // These come after 0.2.0, in releases that no host here has.
  ...absent("Execution", "toolSet", "toolStep"),
  ...absent("ctx", "tools.registered", "tools.resolve", "tools.setRoot", "fs.deleteFile", "fs.writeBytes"),
  // These are in packages that no host here has.
  ...absent("ctx", "sessionController", "workingDirectory", "workspaceChanges"),
  // DSH declares the actor as any object. Belay goes on only if it is a call that it knows.
  "on.fs/observed(2) has another type",
  "on.fs/write-intent(1) has another type",
]

const AFTER_RC8 = [
  ...IN_EVERY_VERSION,
  "Header.seedLength is absent",
  "Session.events is absent",
  ...absent("ctx.sessionPersistence", "inspect", "locate"),
  ...absent("ctx.sessionPersistence.list()[]", "id", "cwd", "agentPreset", "version", "createdAt"),
  ...absent("ctx.sessionPersistence.list()[]", "parentSession", "seedLength"),
  // These hosts have only the core packages.
  ...absent("ctx", "agentPresets", "apiProxy", "approval", "connection", "permissionPresets", "webServer"),
  ...absent("ctx", "tokenMeter", "workspaceRegistry"),
  ...absent("on", "agent-preset/selected", "approval/request"),
]

const BEFORE_0_2 = ["Message.isError is absent", "Session.surface.contentGeneration is absent"]

/** Each is the right text, a wrong one, and what must then be found. */
const CORE_MISTAKES = [
  ["whenIdle()", "whenIdel()", "Agent.whenIdel is absent"],
  ["createdAt?: number", "createdAt?: string", "Header.createdAt has another type"],
  ["finalizeContent?", "finaliseContent?", "Tool.finaliseContent is absent"],
  ["  readonly description: string\n  readonly parameters", "  readonly parameters", "Tool.description is not given"],
  ["maxBytes: number", "maxBytes: string", "ctx.fs.readBytes(2) has another type"],
  ['kind: "createIfAbsent"', 'kind: "create"', "ctx.fs.writeText(2).kind has another type"],
  ['"tools/change"', '"tools/changed"', "on.tools/changed is absent"],
  ["readonly agent?: Agent", "readonly agent: Agent", "Execution.agent may be missing"],
  [
    "flush(session: Session): Promise<boolean>",
    "flush(session: Session): boolean",
    "ctx.sessions.flush() is a promise",
  ],
]

const RC8_MODULES = "test/host/node_modules/.pnpm/node_modules"

describe.each([
  {
    name: "0.1.0-rc.8",
    modules: RC8_MODULES,
    entry: "rc8.ts",
    expected: [
      ...IN_EVERY_VERSION,
      ...BEFORE_0_2,
      ...absent("Session", "inheritedEventCount", "snapshotEvents"),
      ...absent("ctx.sessionPersistence", "open", "list()[].header"),
      ...absent("ctx", "connection.fetch", "systemPrompt.getSectionOrder"),
    ],
    mistakes: [
      ...CORE_MISTAKES,
      ["seedLength?: number", "seedLength?: string", "Header.seedLength has another type"],
      ["{ meta: Header;", "{ header: Header;", "ctx.sessionPersistence.inspect().header is absent"],
      ['"trusted-host"', '"trusted"', "ctx.connection.rpc.handle(2).authority has another type"],
    ],
  },
  {
    name: "the browser client of 0.1.0-rc.8",
    modules: RC8_MODULES,
    entry: "rc8Client.ts",
    expected: [],
    mistakes: [
      ["open?(id: string)", "open?(id: number)", "ctx.sessions.open(0) has another type"],
      ["readonly outcome?", "readonly result?", "useSession.nodes[].result is absent"],
      ["readonly start?", "readonly begin?", "turnTail.turn.begin is absent"],
      ["bind(namespace", "bound(namespace", "ctx.locale.bound is absent"],
    ],
  },
  {
    name: "0.1.5-rc.2",
    modules: "test/hosts/0.1.5/node_modules",
    entry: "core.ts",
    expected: [...AFTER_RC8, ...BEFORE_0_2],
    mistakes: [
      ...CORE_MISTAKES,
      ["snapshotEvents?", "snapshotEvent?", "Session.snapshotEvent is absent"],
      ['access: "read"', 'access: "view"', "ctx.sessionPersistence.open(1) has another type"],
    ],
  },
  {
    name: "0.2.0-rc.2",
    modules: "test/hosts/0.2/node_modules",
    entry: "core.ts",
    expected: [...AFTER_RC8, "Block.content is absent", "Message.source.plugin is absent"],
    mistakes: [
      ...CORE_MISTAKES,
      [
        "contentGeneration?: number",
        "contentGeneration?: string",
        "Session.surface.contentGeneration has another type",
      ],
      ["inheritedEventCount?", "inheritedCount?", "Session.inheritedCount is absent"],
    ],
  },
])("against $name", ({ expected, mistakes, ...host }) => {
  it("Belay's types differ only where that version is known to", () => {
    expect(new Set(differences(host))).toEqual(new Set(expected))
  })

  it("a misspelled or retyped member is found, even an optional one", () => {
    const found = differences(host, mistakes)
    expect(mistakes.map(([, , sentence]) => sentence).filter((sentence) => !found.includes(sentence))).toEqual([])
  })
})
