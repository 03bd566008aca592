// Writes src/contracts/wire.ts from the bridge's JSON Schema. Usage: node scripts/types.mjs <python>
// It knows only the keywords that pydantic writes, and stops at a type that it does not know.
import { execFileSync } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A model that travels both ways is `Name` as the bridge sends it and `NameInput` as we may. */
const nameOf = (definition) => definition.replace(/-Output$/, "").replace(/\W/g, "");
const comment = ({ description }, indent) =>
  description ? `${indent}/** ${description.replace(/\s+/g, " ")} */\n` : "";
const union = (types) => [...new Set(types)].join(" | ");

function typeOf(node) {
  if (node === true) return "unknown";
  if (node.$ref) return nameOf(node.$ref.split("/").at(-1));
  if ("const" in node) return JSON.stringify(node.const);
  if (node.enum) return union(node.enum.map((value) => JSON.stringify(value)));
  if (node.anyOf || node.oneOf) return union((node.anyOf ?? node.oneOf).map(typeOf));
  switch (node.type) {
    case undefined:
      return "unknown";
    case "integer":
      return "number";
    case "boolean":
    case "null":
    case "number":
    case "string":
      return node.type;
    case "array":
      if (node.prefixItems) return `[${node.prefixItems.map(typeOf).join(", ")}]`;
      return `Array<${typeOf(node.items ?? true)}>`;
    case "object": {
      const [patterned] = Object.values(node.patternProperties ?? {});
      return `{ [key: string]: ${typeOf(patterned ?? node.additionalProperties ?? true)} }`;
    }
    default:
      throw new Error(`No TypeScript for ${JSON.stringify(node)}`);
  }
}

function declare([definition, node]) {
  const start = `${comment(node, "")}export`;
  if (!node.properties) return `${start} type ${nameOf(definition)} = ${typeOf(node)};\n`;
  const fields = Object.entries(node.properties).map(([key, field]) => {
    const optional = node.required?.includes(key) ? "" : "?";
    return `${comment(field, "  ")}  ${key}${optional}: ${typeOf(field)};\n`;
  });
  return `${start} interface ${nameOf(definition)} {\n${fields.join("")}}\n`;
}

const program = "import json, bridge.protocol as p; print(json.dumps(p.schema()))";
const schema = JSON.parse(execFileSync(process.argv[2], ["-c", program], { encoding: "utf8" }));
const declarations = Object.entries(schema.$defs).map(declare);
const target = fileURLToPath(new URL("../src/contracts/wire.ts", import.meta.url));
const draft = `${target}.${process.pid}.tmp`;
writeFileSync(
  draft,
  ["// Written by `make types` from bridge/protocol.\n", ...declarations].join("\n"),
);
renameSync(draft, target);
