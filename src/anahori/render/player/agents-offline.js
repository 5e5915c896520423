// The start of a plan's self-contained page.

import { showAgents } from "./agents.js";
import { unpack } from "./codec.js";
import { Player } from "./player.js";

const packed = await fetch(document.querySelector("#replay")?.textContent ?? "");
const inflated = new Response(packed.body?.pipeThrough(new DecompressionStream("deflate")));
const { palette, maze, plan } = unpack(await inflated.arrayBuffer());
showAgents(/** @type {any} */ (new Player(document.querySelector(".player"), palette)), maze, plan);
