/** What a manifest or a README says about its project. */
import { parse as parseToml } from "smol-toml"
import { isReadme } from "./kinds.ts"
import { nameOf } from "./paths.ts"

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

const packageJson = (text: string): Manifest => {
  const json: unknown = JSON.parse(text)
  const exported = at(json, "exports") as Record<string, unknown> | undefined
  const started = textsIn(["start", "dev", "serve"].map((task) => at(json, `scripts.${task}`)))
  return {
    name: textAt(json, "name"),
    description: textAt(json, "description"),
    entries: [
      ...textsIn([at(json, "bin"), at(json, "main"), at(json, "module"), exported?.["."] ?? exported]),
      ...started.flatMap((command) => command.split(/[\s"']+/).filter((word) => /\.(?:[cm]?[jt]sx?|py)$/.test(word))),
    ],
    commands: tasks("npm run", (task) => at(json, `scripts.${task}`)),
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

const setuptools = (text: string): Manifest => ({
  name: /\bname ?= ?["']?([\w.-]+)/.exec(text)?.[1],
  description: /\bdescription ?= ?["']?([^"'\r\n]+)/.exec(text)?.[1],
  entries: pythonModules(text.match(/(?<== ?)[\w.]+:\w+/g) ?? []),
  commands: pythonTests(text),
})

const pomXml = (text: string): Manifest => {
  const own = text.slice(text.indexOf("</parent>") + 1)
  return {
    name: /<artifactId>([^<]+)/.exec(own)?.[1],
    description: /<description>([^<]+)/.exec(own)?.[1],
    commands: ["mvn package", "mvn test"],
  }
}

const gemspec = (text: string): Manifest => {
  const name = /\.name\s*=\s*["']([^"'\n]+)/.exec(text)?.[1]
  return {
    name,
    description: /\.summary\s*=\s*["']([^"'\n]+)/.exec(text)?.[1],
    entries: name ? [`exe/${name}`, `bin/${name}`, `lib/${name}.rb`] : [],
  }
}

/** The paragraph that says "X is a…", or else the first that is a sentence rather than a title, a badge or markup. */
const readme = (text: string): Manifest => {
  const paragraphs = text
    .slice(0, 8192)
    .replace(/^#.*|```[^]*?```/gm, "")
    .split(/\n\s*\n/)
    .filter((paragraph) => !/^\s*(?:[<|>:!-]|\.\.|\[!|\* )|^[=-]{3}/m.test(paragraph))
    .map((paragraph) => paragraph.replace(/\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])|[*`]/g, "$1").trim())
  const defining = paragraphs.slice(0, 8).find((paragraph) => /^[^.。]{0,30}(?: is (?:an?|the) |是一)/.test(paragraph))
  return {
    description: defining ?? paragraphs.find((paragraph) => /[.。!！]/.test(paragraph) || paragraph.length > 40),
  }
}

const always =
  (...commands: Array<string>) =>
  (): Manifest => ({ commands })

const READERS: ReadonlyArray<readonly [RegExp, (text: string) => Manifest]> = [
  [/^package\.json$/, packageJson],
  [/^composer\.json$/, composerJson],
  [/^Cargo\.toml$/, cargoToml],
  [/^pyproject\.toml$/, pyprojectToml],
  [/^setup\.(py|cfg)$/, setuptools],
  [/^pom\.xml$/, pomXml],
  [/\.gemspec$/, gemspec],
  [/^go\.mod$/, (text) => ({ name: /^module (\S+)/m.exec(text)?.[1], commands: ["go build ./...", "go test ./..."] })],
  [/^(GNUm|[Mm])akefile$/, (text) => ({ commands: tasks("make", (task) => `\n${text}`.includes(`\n${task}:`)) })],
  [/^build\.gradle/, always("gradle build", "gradle test")],
  [/^CMakeLists\.txt$/, always("cmake -B build", "cmake --build build")],
  [/\.(sln|[cf]sproj)$/, always("dotnet build", "dotnet test")],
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
