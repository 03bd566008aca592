// Builds the module, the game system and the firing range.
// Usage: node scripts/build.mjs [output folder]
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, stop } from "esbuild";

const root = resolve(dirname(fileURLToPath(import.meta.url)), "..");
const out = resolve(process.argv[2] ?? join(root, "..", "bridge", "static"));

const read = (path) => readFileSync(join(root, path), "utf8");
/** A folder's style sheets, without hidden files such as the `._page.css` that macOS leaves. */
const sheets = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".css") && !name.startsWith("."))
    .sort()
    .map((name) => `${folder}/${name}`);

/** A running bridge may be serving the file, so it is replaced in one step. */
function write(path, contents) {
  const target = join(out, path);
  const draft = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, target);
}

async function bundle(path, options) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    bundle: true,
    charset: "utf8",
    format: "esm",
    target: "es2022",
    loader: { ".svg": "dataurl" },
    write: false,
    ...options,
  });
  write(path, outputFiles[0].contents);
}

const script = (path, entry) => bundle(path, { entryPoints: [entry] });

function styles(path, files) {
  const contents = files.map((file) => `@import "./${file}";`).join("\n");
  return bundle(path, { stdin: { contents, loader: "css", resolveDir: root } });
}

/**
 * Foundry nests keys at their dots, so it cannot load `key.one` beside `key`. It chooses no plural
 * forms anyway: the windows that do have them in their bundle.
 */
function words(folder, lang) {
  const isPlain = ([key]) => !/\.(one|few|many)$/.test(key);
  const entries = Object.entries(JSON.parse(read(`lang/${folder}/${lang}.json`))).filter(isPlain);
  return JSON.stringify(Object.fromEntries(entries), null, 2);
}

const manifest = read("module.json");
write("module/module.json", manifest);
const { version, compatibility, languages } = JSON.parse(manifest);
const system = { ...JSON.parse(read("system/system.json")), version, compatibility, languages };
write("system/system.json", JSON.stringify(system, null, 2));
for (const { lang, path } of languages) {
  write(`module/${path}`, words("module", lang));
  write(`system/${path}`, words("system", lang));
}
write("range/index.html", read("src/range/index.html"));

const results = await Promise.allSettled([
  script("module/sidearm.js", "src/foundry/main.ts"),
  styles("module/sidearm.css", sheets("styles")),
  script("system/system.js", "src/foundry/system/main.ts"),
  styles("system/system.css", sheets("system")),
  script("range/range.js", "src/range/main.ts"),
  styles(
    "range/range.css",
    ["styles", "src/range/map", "src/range", "src/range/panels"].flatMap(sheets),
  ),
]);
// On Windows, esbuild's process would outlive this one and keep the folder from being deleted.
await stop();
for (const result of results) {
  if (result.status === "fulfilled") continue;
  // esbuild has already printed its own errors.
  if (!result.reason.errors) console.error(result.reason);
  process.exitCode = 1;
}
