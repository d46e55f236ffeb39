import type { ReadCache } from "../cache/ReadCache.ts"
import type { Editor } from "../hashline/edit/Editor.ts"
import type { Reader } from "../hashline/read/Reader.ts"
import type { ReadingMap } from "../map/ReadingMap.ts"
import type { Points } from "../points/Points.ts"
import type { Caller } from "../ports/Caller.ts"
import type { Files } from "../ports/Files.ts"
import type { Search } from "../ports/Search.ts"
import type { Settings } from "../settings/Settings.ts"
import type { SettingValues } from "../settings/settingValues.ts"
import { editTool, hostWriteTool, undoTool, writeTool } from "./edit.ts"
import { grepTool } from "./grep.ts"
import { readTool as readFileTool } from "./read.ts"
import { readcacheTool } from "./readcache.ts"
import { readingMapTool } from "./readingMap.ts"
import { withRecall } from "./recall.ts"
import type { Tool } from "./Tool.ts"

const readTool = withRecall(readFileTool)

export { type StrictProvider, strictSchema } from "./arguments/strictSchema.ts"
export { GUIDANCE } from "./render/guidance.ts"
export { editTool, grepTool, hostWriteTool, readcacheTool, readingMapTool, readTool, undoTool, writeTool }

type Services = Reader | Editor | ReadingMap | ReadCache | Points | Search | Settings

export type BelayTool<Value = unknown> = Tool<Value, Services | Files | Caller>

/** The tools that are switched on, for a host with no file tools of its own. */
export const fileTools = ({ hashline, cache, map }: SettingValues): ReadonlyArray<BelayTool> => [
  readTool,
  ...(hashline ? [editTool, writeTool, undoTool] : []),
  grepTool,
  ...(map ? [readingMapTool] : []),
  ...(cache ? [readcacheTool] : []),
]
