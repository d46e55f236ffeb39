import { describe, expect, it } from "vitest"
import * as MemoryFiles from "../../src/platform/memory/MemoryFiles.ts"
import { fileOf, functions, mapOnce } from "./support.ts"

const mapOf = (files) => mapOnce(MemoryFiles.make(files))

describe("a project's name and description", () => {
  it.each([
    [
      "pom.xml",
      `<?xml version="1.0"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- <artifactId>old</artifactId> -->
  <dependencies><dependency><artifactId>junit</artifactId></dependency></dependencies>
  <artifactId>shop</artifactId>
  <parent><artifactId>starter</artifactId><relativePath /></parent>
  <build><plugins><description>A plugin</description></plugins></build>
  <description>Ann's shop</description>
</project>`,
    ],
    ["setup.py", `file_name = "a"\nsetup(ext_modules=[Extension(name="c")], name='shop', description="Ann's shop")`],
    ["setup.py", `NAME = "shop"\nABOUT = 'Ann\\'s shop'\nsetup(\n  name=NAME,\n  description=ABOUT,\n)`],
    ["setup.cfg", "[tool]\nname = other\n\n[metadata]\nname = shop\ndescription = Ann's shop\n"],
    ["shop.gemspec", `Gem::Specification.new "shop", VERSION do |s|\n  s.summary = "Ann's shop"\nend`],
    ["shop.gemspec", `Gem::Specification.new do |s|\n  s.name = 'shop'\n  s.summary = "Ann's shop"\nend`],
  ])("are its own in %s: %j", async (path, text) => {
    for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}`]) {
      expect((await mapOf({ [path]: saved })).value.project).toMatchObject({ name: "shop", description: "Ann's shop" })
    }
  })

  it.each([
    ["setup.py", 'setup(name=about["title"], description=read("README"))'],
    ["setup.cfg", "[metadata]\ndescription = file: README\n"],
  ])("are never the code that works them out, in %s", async (path, text) => {
    const { value } = await mapOf({ [path]: text, README: "Sells things." })
    expect(value.project).toMatchObject({ name: "", description: "Sells things." })
  })
})

it.each([
  [{ "package.json": '{"scripts": {"test": "echo \\"Error: no test specified\\" && exit 1"}}' }, []],
  [{ "package.json": '{"packageManager": "yarn@4.1.0", "scripts": {"test": "a"}}' }, ["yarn run test"]],
  [{ "web/package.json": '{"scripts": {"dev": "a"}}', "web/pnpm-lock.yaml": "" }, ["pnpm run dev (in web)"]],
  [{ "api/pom.xml": "", "api/mvnw": "" }, ["./mvnw package (in api)", "./mvnw test (in api)"]],
  [{ "app/build.gradle": "", gradlew: "" }, ["./gradlew build", "./gradlew test"]],
  [{ Makefile: "build:=out\ntest check: all\nlint :\n\tdev: x\n" }, ["make test", "make lint", "make check"]],
  [{ Gemfile: "", Rakefile: "" }, ["bundle exec rake"]],
  [{ "Shop.slnx": "" }, ["dotnet build", "dotnet test"]],
])("the commands of %j are %j", async (files, commands) => {
  expect((await mapOf(files)).value.project.commands).toEqual(commands)
})

it("takes only a real main for an entry point, in a language that starts at one", async () => {
  const { value } = await mapOf({
    "src/cli.rs": "pub struct Options;",
    "server.go": "package shop",
    "list.c": "#ifdef LIST_TEST\n#if A\n#endif\nint main(void) {}\n#endif\n",
    "test.c": "int main(void) {}",
    "run.c": "#ifdef TEST\n#endif\n#ifndef TEST\nint main(void) {}\n#endif\n",
    "start.c": "\uFEFFvoid main(void) {}",
  })
  expect(value.files.filter(({ role }) => role === "entrypoint").map(({ path }) => path)).toEqual(["run.c", "start.c"])
})

it("keeps source that has a long line, or that is named after a config", async () => {
  const result = await mapOf({
    "src/logo.ts": `${functions(40)}const picture = "${"A".repeat(1200)}"\n`,
    "readme.js": "export const render = () => 'This is a program.'",
    "src/DockerfileParser.java": "class DockerfileParser {}",
  })
  expect(result.value.files.map(({ kind }) => kind)).toEqual(["source", "source", "source"])
  expect(fileOf(result, "readme.js").definitions).toHaveLength(1)
  expect(result.value.project.description).toBe("")
})
