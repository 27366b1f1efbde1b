import { expect, test } from "vitest";
import { withReferences } from "../src/thread/carry.ts";

const ran = (tool, args, text, isError = false) => ({
  tool,
  arguments: args,
  isError,
  reply: { content: [{ type: "text", text }] },
});
const added = (title, id) => ran("add_todo", { title }, `Added ${title} as ${id}`);

test.for([
  [
    "a number that is only said back",
    [added("Buy 2 eggs", 1), added("milk", 2)],
    { id: 2 },
    "{{2.text.ids.0.number}}",
  ],
  ["the id after such a number", [added("Buy 2 eggs", 1)], { id: 1 }, "{{1.text.ids.1.number}}"],
  [
    "a guess that failed first",
    [ran("get_todo", { id: 1 }, "None", true), added("milk", 1)],
    { id: 1 },
    "{{2.text.ids.0.number}}",
  ],
  ["an argument named for the thing", [added("milk", 1)], { todo: "1" }, "{{1.text.ids.0}}"],
  [
    "a project with the same number",
    [ran("add_project", {}, '{"id":1}'), added("milk", 1)],
    { project_id: 1 },
    "{{1.text.id}}",
  ],
  [
    "a field that is not named as an id",
    [ran("open", {}, '{"ticket":7}')],
    { ticket: 7 },
    "{{1.text.ticket}}",
  ],
  ["a field that is only said back", [ran("list", { limit: 7 }, '{"limit":7}')], { limit: 7 }, 7],
  ["a number that is no id", [added("milk", 1)], { limit: 1 }, 1],
  ["an id that the user chose", [ran("put_todo", { id: "a1" }, "Put a1")], { id: "a1" }, "a1"],
])("%s", ([, earlier, args, value]) => {
  const last = withReferences([...earlier, ran("get_todo", args, "")]).at(-1);
  expect(Object.values(last.arguments)).toEqual([value]);
});
