/** Tells a project's own source from its tests, examples, docs, configs, and generated or vendored code. */
import { anyOf, oneOf } from "../../text/patterns.ts"
import { isCode, type Language, languageOf } from "../../text/languages.ts"
import { folderOf, nameOf } from "../../walk/paths.ts"

export type Kind = "source" | "script" | "config" | "test" | "example" | "docs" | "data" | "generated" | "vendored"

const MANIFEST = anyOf(
  "",
  /^(?:package\.json|deno\.jsonc?|composer\.json|pubspec\.yaml|Cargo\.toml|go\.mod|mix\.exs|Package\.swift)$/,
  /^(?:pyproject\.toml|setup\.(?:py|cfg)|Gemfile|Rakefile|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt|zig))$/,
  /^(?:CMakeLists\.txt|meson\.build|configure\.ac|(?:GNUm|[Mm])akefile)$/,
  /\.(?:gemspec|[cf]sproj|slnx?|cabal)$/,
)

export const isManifest = (name: string): boolean => MANIFEST.test(name)

export const isReadme = (name: string): boolean =>
  /^readme(?:[._-][\w-]+)?(?:\.(?:md|markdown|rst|txt|adoc))?$/i.test(name)

export const isAgentGuide = (name: string): boolean => /^(?:AGENTS|CLAUDE)\.md$/.test(name)

const SETTINGS = anyOf(
  "",
  /^(?:[jt]sconfig.*\.json|pnpm-workspace\.yaml|(?:turbo|nx|lerna|biome|angular)\.json)$/,
  /^(?:requirements.*\.txt|Pipfile|(?:tox|pytest|mypy)\.ini)$/,
  /^(?:(?:docker-)?compose.*\.ya?ml|Dockerfile.*|Procfile)$/,
  /^(?:go\.work|[Jj]ustfile|Makefile\.am|gradle\.properties)$/,
  /^(?:application|appsettings|config|settings)(?:[.-]\w+)?\.(?:ya?ml|json|toml|ini|properties)$/,
)
/** These are often code, and below the top of a project they may well be its own. */
const TOOL_SETTINGS = anyOf(
  "",
  /^\.[\w.-]+$/,
  /\.(?:config|conf)(?:\.\w+)?\.[cm]?[jt]s$/,
  /^(?:(?:gulpfile|Gruntfile)\.\w+|noxfile\.py|settings\.gradle(?:\.kts)?)$/,
)

const folders = (names: string): RegExp => new RegExp(`(?:^|/)(?:${names})(?:/|$)`, "i")

const VENDORED = folders("_?vendor|_?vendored|third[_-]?party|3rd[_-]?party|bundled")
const VENDORED_AT_TOP = /^(?:deps\/|extern(?:\/|$)|externals?\/)/
const GENERATED = folders("dist|_*generated_*|\\.generated")
const GENERATED_NAME = /[._](?:pb|pb2|pb2_grpc|pb\.gw|gen|generated|g|designer|freezed)\.\w+$|^zz_generated/i
const TESTS = folders(
  oneOf(
    /[\w.-]*[._-]tests?|tests?(?:[_-][\w-]+)?|testdata|testutils?|testsuite/,
    /specs?|e2e|cypress|fuzz|fixtures?|mocks|__\w*(?:tests|mocks|snapshots|fixtures)\w*__/,
  ),
)
/** Gradle's source sets and .NET's projects: `androidTest`, `Foo.UnitTests`. */
const CAMEL_TESTS = /[a-z]Tests?(?:\/|$)|(?:^|\/)testFixtures(?:\/|$)/
const TEST_NAME = anyOf(
  "",
  /[._-](?:test|tests|spec|e2e|unittest|test-d|mock|bench)\.\w+$|\.snap$/,
  /^(?:test[_-].*|tests|conftest|mock_.*)\.\w+$/,
  /[a-z\d](?:Tests?|IT)\.(?:java|kt|cs|php|swift|scala)$/,
)
/** Deeper down, `test.ts` is as likely to be the code of a command with that name. */
const TEST_AT_TOP = /^test\.\w+$/
const EXAMPLES = folders(
  "_?examples?|samples?|demos?|playgrounds?|bench|benches|perf(?:-\\w+)?|benchmarks?|[\\w-]+-(?:examples?|demo|playground)",
)
const DOCS = folders("docs?|documentation|website|man")
const DOCS_INSIDE_SOURCE = /(?:^|\/)(?:src|lib|pkg|internal)\/.*docs?/
const SOURCE = /(?:^|\/)src(?:\/|$)/
const SCRIPTS = /^(?:scripts?|tools|hack|ci|extras|misc|tasks)(?:\/|$)|(?:^|\/)(?:\.[^/]+|migrations|locales?)(?:\/|$)/

/** Below a JVM source root, folders spell a package: `com/example/test` says nothing of what is in it. */
const withoutPackage = (folder: string): string => folder.replace(/(src\/\w+\/(?:java|kotlin|scala|groovy))\/.*/, "$1")

export const kindOf = (path: string, language: Language): Kind => {
  const name = nameOf(path)
  const folder = withoutPackage(folderOf(path))
  if (VENDORED.test(folder) || VENDORED_AT_TOP.test(folder)) return "vendored"
  if (GENERATED.test(folder) || GENERATED_NAME.test(name)) return "generated"
  if (TESTS.test(folder) || CAMEL_TESTS.test(folder) || TEST_NAME.test(name) || TEST_AT_TOP.test(path)) return "test"
  if (EXAMPLES.test(folder) || name.includes(".stories.")) return "example"
  if (DOCS.test(folder) && !DOCS_INSIDE_SOURCE.test(folder)) return "docs"
  if (isManifest(name) || isAgentGuide(name)) return "config"
  // `readme.ts` and `DockerfileParser.java` are programs about such files.
  if (language.family !== "program" && (isReadme(name) || SETTINGS.test(name))) return "config"
  if (TOOL_SETTINGS.test(name) && !SOURCE.test(folder)) return "config"
  if (!isCode(language)) return language.family === "prose" ? "docs" : "data"
  return language.family === "supporting" || SCRIPTS.test(folder) ? "script" : "source"
}

export const isOwnCode = (kind: Kind): boolean => kind === "source" || kind === "script"

/** For a file that has not been read. */
export const isOwnCodeByName = (path: string): boolean => isOwnCode(kindOf(path, languageOf(nameOf(path))))
