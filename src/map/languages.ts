import { extensionOf } from "./paths.ts"

/** `language` or `language:extension,extension`. */
const table = (entries: string): ReadonlyMap<string, string> =>
  new Map(
    entries
      .trim()
      .split(/\s+/)
      .flatMap((entry) => {
        const [language = "", extensions = language] = entry.split(":")
        return extensions.split(",").map((extension) => [extension, language] as const)
      }),
  )

const PROGRAMS = table(`
  typescript:ts,tsx,mts,cts javascript:js,jsx,mjs,cjs python:py,pyi,pyw,pyx go rust:rs java c:c,h
  cpp:cc,cpp,cxx,c++,hh,hpp,hxx,h++,ino,inl cuda:cu,cuh csharp:cs ruby:rb,rake php kotlin:kt,kts swift scala:scala,sc
  objective-c:m,mm dart lua perl:pl,pm r julia:jl elixir:ex,exs erlang:erl,hrl haskell:hs ocaml:ml,mli fsharp:fs,fsx
  clojure:clj,cljs,cljc groovy zig nim d crystal:cr vue svelte astro solidity:sol elm gleam fortran:f,f90,f95
  pascal:pas lisp:lisp,el,scm,rkt visual-basic:vb verilog:v,sv vhdl:vhd,vhdl arkts:ets gdscript:gd vim`)

/** Code too, but seldom the heart of a project that has any of the above. */
const SUPPORTING = table(`
  shell:sh,bash,zsh,fish powershell:ps1,psm1 batch:bat,cmd sql protobuf:proto graphql:graphql,gql terraform:tf nix
  assembly:s,asm yacc:y,l css:css,scss,sass,less,wxss html:html,htm,wxml,erb,ejs,hbs,jinja,j2,twig,cshtml,razor,jsp`)

const PROSE = table("markdown:md,mdx,markdown restructuredtext:rst asciidoc:adoc text:txt tex org")

const DATA = table(`
  json:json,jsonc,json5,jsonl,ipynb yaml:yaml,yml toml xml:xml,csproj,fsproj,props,plist ini:ini,cfg,conf,properties
  csv:csv,tsv gradle cmake make:mk`)

const BY_NAME = table(
  "make:makefile,gnumakefile dockerfile ruby:gemfile,rakefile cmake:cmakelists.txt go-module:go.mod",
)

export type Family = "program" | "supporting" | "prose" | "data"

const FAMILIES = [
  ["program", PROGRAMS],
  ["supporting", SUPPORTING],
  ["prose", PROSE],
  ["data", DATA],
] as const

export interface Language {
  readonly language: string
  readonly family: Family
}

const INTERPRETERS: Record<string, string> = { node: "js", deno: "js", bun: "js", python: "py", ruby: "rb", perl: "pl" }

/** A file with no extension is known by its `#!` line, if `head` is given. */
export const languageOf = (name: string, head = ""): Language => {
  const named = BY_NAME.get(name.toLowerCase())
  if (named) return { language: named, family: "data" }
  const interpreter = /^#!.*?(node|deno|bun|python|ruby|perl|php|sh)[\d.]*\b/.exec(head)?.[1] ?? ""
  const extension = extensionOf(name) || (INTERPRETERS[interpreter] ?? interpreter)
  for (const [family, languages] of FAMILIES) {
    const language = languages.get(extension)
    if (language) return { language, family }
  }
  return { language: "text", family: "data" }
}

export const isCode = ({ family }: Language): boolean => family === "program" || family === "supporting"
