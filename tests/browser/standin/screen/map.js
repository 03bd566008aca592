// The picture of a scene: grid, areas, walls and tokens.

import { v14 } from "../core/server.js";
import { svg } from "./markup.js";

const SIDES = { 1: "friendly", 0: "neutral", "-1": "hostile", "-2": "secret" };

/** A v13 template as the v14 shape that looks the same. */
function templateShape({ t, x, y, distance, direction, angle, width, parent }) {
  const k = parent.dimensions.distancePixels;
  const length = distance * k;
  if (t === "ray") return { type: "line", x, y, length, width: width * k, rotation: direction };
  if (t !== "rect") return { type: t, x, y, radius: length, angle, rotation: direction };
  const turn = (direction * Math.PI) / 180;
  return {
    type: "rectangle",
    x,
    y,
    width: length * Math.cos(turn),
    height: length * Math.sin(turn),
  };
}

function drawShape({ type, x = 0, y = 0, rotation = 0, anchorX = 0, anchorY = 0, ...size }) {
  const transform = `translate(${x} ${y}) rotate(${rotation})`;
  const { radius, length, width, height, points } = size;
  if (type === "polygon") return svg("polygon", { points: points.join(" ") });
  if (type === "circle") return svg("circle", { transform, r: radius });
  if (type === "line")
    return svg("rect", { transform, y: -width / 2, width: length, height: width });
  if (type === "rectangle") {
    return svg("rect", { transform, x: -anchorX * width, y: -anchorY * height, width, height });
  }
  const half = (size.angle * Math.PI) / 360;
  const [along, across] = [radius * Math.cos(half), radius * Math.sin(half)];
  const arc = `A ${radius} ${radius} 0 ${+(size.angle > 180)} 1 ${along} ${across}`;
  return svg("path", { transform, d: `M 0 0 L ${along} ${-across} ${arc} Z` });
}

function drawAreas(scene) {
  const area = (doc, color, shapes) =>
    svg("g", { class: "area", "data-id": doc.id, color }, shapes.map(drawShape));
  const shown = (doc) => game.user.isGM || !doc._source.hidden;
  // Other Regions are drawn only on the Regions layer, which nobody opens during a fight.
  const always = ({ visibility }) => visibility === 2 || (visibility === 1 && game.user.isGM);
  const templates = v14 ? [] : scene.templates.filter(shown);
  return [
    ...templates.map((one) => area(one, one.fillColor, [templateShape(one)])),
    ...scene.regions.filter((r) => shown(r) && always(r)).map((r) => area(r, r.color, r.shapes)),
  ];
}

function drawWall({ c: [x1, y1, x2, y2], door, ds, move, sight }) {
  if (!move && !sight) return svg("g");
  const kinds = { door, open: door && ds === 1, window: !sight, curtain: !move };
  const classes = Object.keys(kinds).filter((kind) => kinds[kind]);
  return svg("line", { class: ["wall", ...classes].join(" "), x1, y1, x2, y2 });
}

function drawBar(doc, width) {
  const bar = doc.getBarAttribute("bar1");
  if (bar?.type !== "bar" || !shows(doc, doc.displayBars)) return [];
  const share = Math.min(Math.max(bar.value / (bar.max || 1), 0), 1);
  const box = { x: 8, y: -4, height: 17, rx: 4 };
  return [
    svg("rect", { ...box, class: "bar-back", width: width - 16 }),
    svg("rect", { ...box, width: (width - 16) * share, fill: `hsl(${share * 120} 55% 36%)` }),
    svg("text", { class: "bar", x: width / 2, y: 10 }, `${bar.value} / ${bar.max}`),
  ];
}

const shows = (doc, mode) => mode === 50 || mode === 30 || (mode > 0 && doc.isOwner);

function drawToken(token) {
  const { document: doc, w, h } = token;
  const states = { controlled: token.controlled, targeted: token.isTargeted, hidden: doc.hidden };
  const classes = [
    "token",
    SIDES[doc.disposition],
    ...Object.keys(states).filter((s) => states[s]),
  ];
  const named = shows(doc, doc.displayName);
  const marks = (doc.actor?.appliedEffects ?? []).filter((effect) => effect.statuses.size);
  return svg(
    "g",
    { class: classes.join(" "), "data-id": doc.id, transform: `translate(${doc.x} ${doc.y})` },
    svg("rect", { class: "frame", width: w, height: h, rx: 8 }),
    svg("circle", { cx: w / 2, cy: h / 2 + 2, r: Math.min(w, h) * 0.36 }),
    svg("text", { class: "initial", x: w / 2, y: h / 2 + 14 }, named ? [...doc.name][0] : "?"),
    drawBar(doc, w),
    named && svg("text", { class: "name", x: w / 2, y: h + 14 }, doc.name),
    marks.map((effect, index) =>
      svg(
        "text",
        { class: "status", "data-status": [...effect.statuses][0], x: w / 2, y: -12 - 22 * index },
        effect.name,
      ),
    ),
  );
}

export function drawScene(scene, tokens) {
  const { size, width, height } = scene.dimensions;
  const lines = [];
  if (scene.grid.isSquare) {
    for (let x = 0; x <= width; x += size) lines.push(`M ${x} 0 V ${height}`);
    for (let y = 0; y <= height; y += size) lines.push(`M 0 ${y} H ${width}`);
  }
  return [
    svg("rect", { class: "floor", width, height }),
    svg("path", { class: "grid", d: lines.join(" ") }),
    ...drawAreas(scene),
    svg("g", {}, scene.walls.map(drawWall)),
    ...tokens.filter((token) => token.visible).map(drawToken),
  ];
}
