/** This machine's layers for the ports other than the stores. Each gives way to one that the caller has provided. */
import * as Layer from "effect/Layer"
import * as NodeDisk from "../platform/node/files/NodeDisk.ts"
import { FileLocks } from "../platform/node/locks/FileLocks.ts"
import * as NodeGit from "../platform/node/git/NodeGit.ts"
import * as NodeMapIndexStore from "../platform/node/NodeMapIndexStore.ts"
import * as ParserProcess from "../platform/node/ParserProcess.ts"
import { Git } from "../ports/Git.ts"
import { LocalDisk } from "../ports/LocalDisk.ts"
import { MapIndexStore } from "../ports/MapIndexStore.ts"
import { Parser } from "../ports/Parser.ts"
import { unlessSupplied } from "./unlessSupplied.ts"
import * as RipgrepSearch from "../platform/node/search/RipgrepSearch.ts"
import { Search } from "../ports/Search.ts"

export const disk = unlessSupplied(LocalDisk, NodeDisk.layer)
export const git = unlessSupplied(Git, NodeGit.layer)
export const mapIndexStore = unlessSupplied(MapIndexStore, NodeMapIndexStore.layer)
export const parser = unlessSupplied(Parser, ParserProcess.layer)

const search = unlessSupplied(Search, Layer.provide(RipgrepSearch.layer, git))

export const nodeSystem = Layer.mergeAll(
  disk,
  git,
  search,
  mapIndexStore,
  parser,
  unlessSupplied(FileLocks, FileLocks.layer),
)
