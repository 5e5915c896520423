// Calls to the server. jobs.py describes the messages.

import { nameControls } from "./keywords.js";
import { Problem, note, noteSuccess } from "./notices.js";
import { pack, unpack } from "./player/codec.js";
import { language } from "./player/words.js";
import { say } from "./words.js";

const MEGABYTE = 1_000_000;
let largestBody = Infinity;
let pending = 0;

/** A server that refuses a body in mid-upload looks to the browser like one that is gone. */
function checkSize({ size }) {
  if (size > largestBody) {
    throw new Problem(say("tooLarge", Math.ceil(size / MEGABYTE), largestBody / MEGABYTE));
  }
}

export async function call(job, message = {}, signal = null) {
  const body = pack({ ...message, language });
  checkSize(body);
  const busy = document.querySelector("#busy");
  pending++;
  busy.hidden = false;
  let response, buffer;
  try {
    response = await fetch(`api/${job}`, { method: "POST", body, signal });
    buffer = await response.arrayBuffer();
  } catch (error) {
    throw signal?.aborted ? error : new Problem(say("lost"));
  } finally {
    busy.hidden = --pending === 0;
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Problem(response.status === 503 ? say("lost") : say("refused", job));
  const reply = unpack(buffer);
  if (reply.problem) throw new Problem(nameControls(reply.problem), { ...reply, job });
  noteSuccess(job);
  for (const each of reply.notes) each.text = nameControls(each.text);
  // Why a search gave up is worth reading for as long as it takes to mend it.
  const until = reply.replay?.timelines.some(({ route }) => route?.gaveUp) && job;
  // opening.js shows the notes on a file, with a button for the options that they name.
  if (!message.source?.file) for (const { text } of reply.notes) note(text, { until });
  return reply;
}

/** The catalog, the palette and the limits. */
export async function fetchMenus() {
  const menus = await call("menus");
  largestBody = menus.largestBody;
  return menus;
}

/** A File as part of a message. */
export async function upload(file) {
  checkSize(file);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Problem(say("cannotRead", file.name));
  });
  return { name: file.name, data: new Uint8Array(buffer) };
}
