// The SDK's result schemas drop the fields that they don't know, such as an extra one in a content
// block. A comparison would then miss a change in that field, and `--json` would not print it.
import { isObject, type JsonObject } from "@larkspur/platform/json";
import {
  type CallToolResult,
  Client,
  type RequestOptions,
  type StandardSchemaV1,
} from "@modelcontextprotocol/client";

const METHODS = ["tools/call", "resources/read", "prompts/get"] as const;
type Method = (typeof METHODS)[number];

/** A schema that takes any result as it is. */
export const UNCHECKED: StandardSchemaV1<JsonObject> = {
  "~standard": {
    version: 1,
    vendor: "larkspur",
    validate: (result) => ({ value: result as JsonObject }),
  },
};

/** The id of the task that a server answered a call with, in either protocol's form, if it did. */
export function taskIdIn(result: unknown, askedForTask: boolean): string | undefined {
  if (!isObject(result)) return undefined;
  const task = result.resultType === "task" ? result : askedForTask && result.task;
  return isObject(task) && typeof task.taskId === "string" ? task.taskId : undefined;
}

/** The SDK's client, except that a tool's, resource's or prompt's result keeps all its fields. */
export class WholeResultClient extends Client {
  // `callTool`, `readResource` and `getPrompt` all go through `request`, and give it no schema.
  override request(request: Parameters<Client["request"]>[0], ...rest: unknown[]): Promise<never> {
    const method = METHODS.find((each) => each === request.method);
    // Only a relayed request allows this. Its result is checked by the client that it is for.
    const isRelayed = (rest[0] as RequestOptions | undefined)?.allowInputRequired;
    const askedForTask = request.params?.task !== undefined;
    const [schema, options] =
      method && rest.length < 2
        ? [isRelayed ? UNCHECKED : this.#schemaFor(method, askedForTask), ...rest]
        : rest;
    return super.request(request, schema as StandardSchemaV1<never>, options as RequestOptions);
  }

  /** Checks the result that a task ended with, which the SDK takes for any object. */
  checkedToolResult(result: JsonObject): CallToolResult {
    const checked = this.#check("tools/call", result);
    if (checked.issues) throw new Error(`Invalid result of a task: ${checked.issues[0]?.message}`);
    return checked.value as CallToolResult;
  }

  #schemaFor(method: Method, askedForTask: boolean): StandardSchemaV1<object> {
    const validate = (result: unknown): StandardSchemaV1.Result<object> =>
      method === "tools/call" && taskIdIn(result, askedForTask) !== undefined
        ? { value: result as object }
        : this.#check(method, result);
    return { "~standard": { version: 1, vendor: "larkspur", validate } };
  }

  /** Checks a result as the SDK does, and takes only the defaults from the SDK's copy. */
  #check(method: Method, result: unknown): StandardSchemaV1.Result<object> {
    if (isObject(result) && result.resultType === "task")
      return { issues: [{ message: "it is a task with no taskId" }] };
    // The SDK exports no schema for one protocol version. Only a subclass can reach them.
    const checked = this._wireCodec().validateResult(method as "tools/call", result);
    if (checked.ok) return { value: { ...checked.value, ...(result as object) } };
    return { issues: [{ message: "message" in checked ? checked.message : checked.reason }] };
  }
}
