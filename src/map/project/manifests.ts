/** What a manifest or a README says about its project. */
import { parse as parseToml } from "smol-toml"
import { isReadme } from "../index/kinds.ts"
import { nameOf } from "../../walk/paths.ts"
import { summaryOf } from "./readmeSummary.ts"

export interface Manifest {
  readonly name?: string | undefined
  readonly description?: string | undefined
  /** Where it starts, relative to the manifest. They may name built files, or leave the extension out. */
  readonly entries?: ReadonlyArray<string>
  /** How it builds and tests. `npm` stands for whichever package manager the project uses. */
  readonly commands?: ReadonlyArray<string>
  readonly malformed?: true
}

const MAX_ENTRIES = 40
const USUAL_TASKS = ["build", "test", "lint", "check", "typecheck", "dev", "start"]

const at = (value: unknown, path: string): unknown =>
  path.split(".").reduce((inner, key) => (inner as Record<string, unknown> | null | undefined)?.[key], value)

const textAt = (value: unknown, ...paths: Array<string>): string | undefined =>
  paths.map((path) => at(value, path)).find((found): found is string => typeof found === "string" && found !== "")

const textsIn = (value: unknown): Array<string> =>
  typeof value === "string" ? [value] : typeof value === "object" && value ? Object.values(value).flatMap(textsIn) : []

const tasks = (runner: string, has: (task: string) => unknown): Array<string> =>
  USUAL_TASKS.filter(has).map((task) => `${runner} ${task}`)

/** What `npm init` writes in place of a test. */
const NO_TESTS = "Error: no test specified"

const packageJson = (text: string): Manifest => {
  const json: unknown = JSON.parse(text)
  const exported = at(json, "exports") as Record<string, unknown> | undefined
  const started = textsIn(["start", "dev", "serve"].map((task) => at(json, `scripts.${task}`)))
  const manager = /^(?:pnpm|yarn|bun)(?=@)/.exec(textAt(json, "packageManager") ?? "")?.[0] ?? "npm"
  return {
    name: textAt(json, "name"),
    description: textAt(json, "description"),
    entries: [
      ...textsIn([at(json, "bin"), at(json, "main"), at(json, "module"), exported?.["."] ?? exported]),
      ...started.flatMap((command) => command.split(/[\s"']+/).filter((word) => /\.(?:[cm]?[jt]sx?|py)$/.test(word))),
    ],
    commands: tasks(`${manager} run`, (task) => textAt(json, `scripts.${task}`)?.includes(NO_TESTS) === false),
  }
}

const composerJson = (text: string): Manifest => {
  const json: unknown = JSON.parse(text)
  return {
    name: textAt(json, "name"),
    description: textAt(json, "description"),
    entries: textsIn(at(json, "bin")),
    commands: [
      ...tasks("composer", (task) => at(json, `scripts.${task}`)),
      ...(text.includes("phpunit/phpunit") && !at(json, "scripts.test") ? ["vendor/bin/phpunit"] : []),
    ],
  }
}

const cargoToml = (text: string): Manifest => {
  const toml = parseToml(text)
  return {
    name: textAt(toml, "package.name"),
    description: textAt(toml, "package.description", "workspace.package.description"),
    entries: [
      ...[toml.bin, toml.lib].flat().flatMap((target) => textAt(target, "path") ?? []),
      "src/main.rs",
      "src/lib.rs",
    ],
    commands: ["cargo build", "cargo test"],
  }
}

/** `pkg.cli:main` is in `pkg/cli`, or in `src/pkg/cli`. */
const pythonModules = (references: ReadonlyArray<string>): Array<string> =>
  references.flatMap((reference) => {
    const module = reference.split(":")[0]!.replaceAll(".", "/")
    return [module, `src/${module}`]
  })

const pythonTests = (text: string): Array<string> => (text.includes("pytest") ? ["pytest"] : [])

const pyprojectToml = (text: string): Manifest => {
  const toml = parseToml(text)
  const scripts = ["project.scripts", "project.gui-scripts", "tool.poetry.scripts"].map((path) => at(toml, path))
  return {
    name: textAt(toml, "project.name", "tool.poetry.name"),
    description: textAt(toml, "project.description", "tool.poetry.description"),
    entries: pythonModules(textsIn(scripts)),
    commands: pythonTests(text),
  }
}

const setuptools = (text: string, valueOf: (key: string) => string | undefined): Manifest => ({
  name: valueOf("name"),
  description: valueOf("description"),
  entries: pythonModules(text.match(/(?<== ?)[\w.]+:\w+/g) ?? []),
  commands: pythonTests(text),
})

/** The string literal after the first match of `before` that has one. */
const stringAfter = (before: string, text: string): string | undefined =>
  new RegExp(String.raw`${before}\s*u?(["'])((?:\\.|(?!\1)[^\\\n])+)\1`, "m")
    .exec(text)?.[2]
    ?.replace(/\\(["'])/g, "$1")

/** An argument of `setup()` counts if it is a string, or a variable that was set to one. */
const setupPy = (text: string): Manifest =>
  setuptools(text, (key) => {
    const call = text.slice(Math.max(0, text.search(/\bsetup\(/)))
    // An extension module among the arguments has a name of its own.
    const argument = String.raw`\b${key}(?<!Extension\(\s{0,40}${key}) *=`
    const variable = new RegExp(String.raw`${argument} *(\w+)\s*[,)]`).exec(call)?.[1]
    return variable ? stringAfter(`^${variable} *=`, text) : stringAfter(argument, call)
  })

/** `file:` and `attr:` say where a value is. */
const setupCfg = (text: string): Manifest => {
  const metadata = text.split(/^(?=\[)/m).find((section) => section.startsWith("[metadata]")) ?? ""
  return setuptools(text, (key) => new RegExp(`^${key} *[=:] *(?! |file:|attr:)(.+)`, "m").exec(metadata)?.[1])
}

/** The text of a child of the root element. Parents, dependencies and plugins have elements with the same names. */
const ownElement = (xml: string, name: string): string | undefined => {
  let depth = 0
  for (const [, closing, tag, empty, text] of xml.matchAll(
    /<!--[^]*?(?:-->|$)|<(\/?)([\w:.-]+)(?:\s[^<>]*?)?(\/?)>([^<]*)/g,
  )) {
    if (tag === undefined || empty) continue
    depth += closing ? -1 : 1
    if (!closing && depth === 2 && tag === name) return text!.replaceAll("&amp;", "&")
  }
  return undefined
}

const pomXml = (text: string): Manifest => ({
  name: ownElement(text, "artifactId"),
  description: ownElement(text, "description"),
  commands: ["mvn package", "mvn test"],
})

const gemspec = (text: string): Manifest => {
  const name = stringAfter(String.raw`(?:\.name\s*=|Specification\.new\(?)`, text)
  return {
    name,
    description: stringAfter(String.raw`\.summary\s*=`, text),
    entries: name ? [`exe/${name}`, `bin/${name}`, `lib/${name}.rb`] : [],
  }
}

const goMod = (text: string): Manifest => ({
  name: /^module\s+"?([^\s"]+)/m.exec(text)?.[1],
  commands: ["go build ./...", "go test ./..."],
})

/** A rule may have several targets, and `test := x` is a variable. */
const makefile = (text: string): Manifest => {
  const targets = new Set(text.match(/^\w[\w .-]*(?=:(?!:?=))/gm)?.flatMap((line) => line.split(" ")))
  return { commands: tasks("make", (task) => targets.has(task)) }
}

const readme = (text: string): Manifest => ({ description: summaryOf(text) })

const always =
  (...commands: Array<string>) =>
  (): Manifest => ({ commands })

const READERS: ReadonlyArray<readonly [RegExp, (text: string) => Manifest]> = [
  [/^package\.json$/, packageJson],
  [/^composer\.json$/, composerJson],
  [/^Cargo\.toml$/, cargoToml],
  [/^pyproject\.toml$/, pyprojectToml],
  [/^setup\.py$/, setupPy],
  [/^setup\.cfg$/, setupCfg],
  [/^pom\.xml$/, pomXml],
  [/\.gemspec$/, gemspec],
  [/^go\.mod$/, goMod],
  [/^(GNUm|[Mm])akefile$/, makefile],
  [/^build\.gradle/, always("gradle build", "gradle test")],
  [/^CMakeLists\.txt$/, always("cmake -B build", "cmake --build build")],
  [/\.(slnx?|[cf]sproj)$/, always("dotnet build", "dotnet test")],
  [/^Rakefile$/, always("bundle exec rake")],
  [/^mix\.exs$/, always("mix compile", "mix test")],
  [/^Package\.swift$/, always("swift build", "swift test")],
]

export const readManifest = (path: string, text: () => string): Manifest | undefined => {
  // Only the README at the top describes the project.
  const reader = isReadme(path) ? readme : READERS.find(([pattern]) => pattern.test(nameOf(path)))?.[1]
  try {
    const manifest = reader?.(text())
    return manifest?.entries ? { ...manifest, entries: manifest.entries.slice(0, MAX_ENTRIES) } : manifest
  } catch {
    return { malformed: true }
  }
}
