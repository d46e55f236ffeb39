/** What a map leaves out by name alone. */
import { extensionOf } from "../../text/languages.ts"
import { wordSet } from "../../walk/paths.ts"
import { isSecretFile } from "../../text/secrets/secretFiles.ts"

export const DROP_REASONS = ["tooLarge", "binary", "minified", "ignored", "secret", "unreadable", "excluded"] as const
export type DropReason = (typeof DROP_REASONS)[number]

const NEVER_SOURCE = wordSet(`
  node_modules bower_components jspm_packages site-packages __pypackages__ .venv .pnpm-store .yarn .npm .bundle Pods
  __pycache__ .mypy_cache .pytest_cache .ruff_cache .tox .nox .eggs .ipynb_checkpoints .cache .parcel-cache .turbo
  .next .nuxt .svelte-kit .angular .docusaurus .gradle .m2 .rustup .dart_tool .terraform .stack-work .zig-cache
  .nyc_output .idea .vs .Trash DerivedData CMakeFiles .hg .svn .jj .belay .ssh .gnupg .aws .azure .kube .password-store`)

/** At the top of a package these are never its own source, tracked or not. */
const COPIES = wordSet("dist vendor venv")
/** At the top of a package these are output, unless git tracks something in them. */
const OUTPUTS = wordSet("build _build out target obj coverage htmlcov _site cmake-build-debug cmake-build-release")
/** Deeper down these may be source, so they are skipped only where git says that it tracks nothing in them. */
const NESTED_OUTPUTS = wordSet("build dist vendor")

export interface FolderPlace {
  /** Whether its parent is the mapped folder or holds a manifest. */
  readonly atPackageTop: boolean
  readonly tracked: boolean
  readonly surelyUntracked: boolean
}

export const skipsFolder = (name: string, { atPackageTop, tracked, surelyUntracked }: FolderPlace): boolean =>
  NEVER_SOURCE.has(name) ||
  name.endsWith(".egg-info") ||
  (surelyUntracked && NESTED_OUTPUTS.has(name)) ||
  (atPackageTop && (COPIES.has(name) || (OUTPUTS.has(name) && !tracked)))

/** A Python environment or a cache says what it is, whatever its folder is called. */
export const marksDisposableFolder = (name: string): boolean => name === "pyvenv.cfg" || name === "CACHEDIR.TAG"

const BINARY = wordSet(`
  png jpg jpeg gif bmp ico icns webp avif heic tif tiff svg psd ai mp3 mp4 m4a mov avi mkv webm wav ogg flac aac
  zip tar gz tgz bz2 xz zst 7z rar jar war aar apk whl egg gem nupkg deb rpm dmg iso woff woff2 ttf otf eot ttc
  pdf doc docx xls xlsx ppt pptx exe dll so dylib a o lib class pyc pyo wasm node pdb bin sqlite sqlite3 db parquet
  npy npz pkl pt pth onnx safetensors gguf h5 mo ds_store`)

const DERIVED =
  /\.(?:lock|lockb|lockfile|map|tsbuildinfo)$|[-.]lock\.(?:json|ya?ml|hcl)$|^(?:go\.(?:work\.)?sum|npm-shrinkwrap\.json|Package\.resolved)$/

export const dropByName = (path: string, name: string): DropReason | undefined => {
  if (isSecretFile(path)) return "secret"
  if (BINARY.has(extensionOf(name))) return "binary"
  if (/[.-]min\.(?:[cm]?js|css)$/i.test(name)) return "minified"
  return DERIVED.test(name) ? "ignored" : undefined
}
