// Becomes each program's `dist/main.js`. It runs the CommonJS files beside it, and keeps V8's compiled
// code for them. Node's own cache is taken before a file runs, when V8 has compiled almost none of
// its functions. This cache is taken afterwards, so it has the functions that a start needs.
import type { Script } from "node:vm";

// An `import` of these modules would load all that they export, which slows the start.
const { readFileSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { createRequire, enableCompileCache, getCompileCacheDir } =
  process.getBuiltinModule("node:module");
const { basename, join } = process.getBuiltinModule("node:path");
const { crc32 } = process.getBuiltinModule("node:zlib");
const vm = process.getBuiltinModule("node:vm");

/** A server may be killed, so the code is saved once it has started, as well as at its exit. */
const STARTED_MILLISECONDS = 2000;
/** The first start may have been only `--help`, so one start in twenty adds the functions that it ran. */
const addsToCache = Math.random() < 1 / 20;

enableCompileCache();
const cacheFolder = getCompileCacheDir();
const requireOutside = createRequire(import.meta.url);
const modules = new Map<string, object>();
const savers: (() => void)[] = [];

function load(name: string): object {
  if (!name.startsWith("./")) return requireOutside(name);
  const loaded = modules.get(name);
  if (loaded) return loaded;

  const file = join(import.meta.dirname, name);
  const module = { exports: {}, import: (outside: string) => import(outside) };
  compile(file).runInThisContext()(module, load, file, import.meta.dirname);
  modules.set(name, module.exports);
  return module.exports;
}

/** V8 trusts the code that it is given, so a cache file begins with a checksum of the source and the code. */
function compile(filename: string): Script {
  const source = readFileSync(filename);
  const wrapped = `(function (module, require, __filename, __dirname) {${source}\n})`;
  if (!cacheFolder) return new vm.Script(wrapped, { filename });

  const cacheFile = join(cacheFolder, `${basename(filename)}-${crc32(filename).toString(16)}`);
  const sourceSum = crc32(source);
  const cachedData = readCode(cacheFile, sourceSum);
  const script = new vm.Script(wrapped, { filename, cachedData });
  const size = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  if (size === 0 || addsToCache) saveLater(script, cacheFile, sourceSum, size);
  return script;
}

function readCode(cacheFile: string, sourceSum: number): Buffer | undefined {
  try {
    const saved = readFileSync(cacheFile);
    const code = saved.subarray(4);
    return saved.readUInt32LE() === crc32(code, sourceSum) ? code : undefined;
  } catch {
    return undefined;
  }
}

function saveLater(script: Script, cacheFile: string, sourceSum: number, size: number): void {
  const { cachedDataVersionTag } = process.getBuiltinModule("node:v8");
  const flags = cachedDataVersionTag();

  function save(): void {
    // V8 takes code only under the flags that it was saved with.
    if (cachedDataVersionTag() !== flags) return;
    const code = script.createCachedData();
    // The new code may be less than what is saved, since V8 drops the code of functions that have not run for a while.
    if (code.length <= size) return;
    size = code.length;

    const sum = Buffer.alloc(4);
    sum.writeUInt32LE(crc32(code, sourceSum));
    try {
      writeFileSync(cacheFile, Buffer.concat([sum, code]));
    } catch {
      // Without the cache file, the next start is only slower.
    }
  }
  setTimeout(save, STARTED_MILLISECONDS).unref();
  savers.push(save);
}

process.on("exit", () => {
  for (const save of savers) save();
});

await (load("./main.cjs") as { started: Promise<void> }).started;
