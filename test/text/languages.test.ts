import { expect, it } from "vitest"
import { dialectOf } from "../../src/hashline/tracking/dialects.ts"
import { grammarOf } from "../../src/syntax/grammars.ts"
import { languageOf } from "../../src/text/languages.ts"

it.each([
  ["a.pyw", "a.py"],
  ["a.rake", "a.rb"],
  ["Gemfile", "a.rb"],
  ["a.gemspec", "a.rb"],
  ["a.hxx", "a.cpp"],
  ["a.inl", "a.cpp"],
  ["C:\\v1.2\\A.MTS", "a.ts"],
])("%s is named, outlined and compared as %s is", (path, usual) => {
  const facts = (of) => [languageOf(of).language, grammarOf(of), dialectOf(of)]
  expect(facts(path)).toEqual(facts(usual))
  expect(facts(path)).not.toContain(undefined)
})

it("knows a file by its whole name, then its extension, then its interpreter", () => {
  expect(languageOf("src/CMakeLists.txt").language).toBe("cmake")
  expect(languageOf("run.rb", "#!/bin/sh").language).toBe("ruby")
  expect(languageOf("a.go/run", "#!/usr/bin/env python3.12\n").language).toBe("python")
  expect(languageOf("run", "#!/bin/bash\n").language).toBe("shell")
  expect(languageOf("a.go/run").language).toBe("text")
})
