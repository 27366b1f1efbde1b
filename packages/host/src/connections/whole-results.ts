// The SDK's result schemas drop the fields that they don't know, such as an extra one in a content
// block. A comparison would then miss a change in that field, and `--json` would not print it.
import type { JsonObject } from "@larkspur/platform/json";
import { Client, type RequestOptions, type StandardSchemaV1 } from "@modelcontextprotocol/client";

const METHODS = ["tools/call", "resources/read", "prompts/get"] as const;

/** A schema that takes any result as it is. */
export const UNCHECKED: StandardSchemaV1<JsonObject> = {
  "~standard": {
    version: 1,
    vendor: "larkspur",
    validate: (result) => ({ value: result as JsonObject }),
  },
};

/** The SDK's client, except that a tool's, resource's or prompt's result keeps all its fields. */
export class WholeResultClient extends Client {
  // `callTool`, `readResource` and `getPrompt` all go through `request`, and give it no schema.
  override request(request: Parameters<Client["request"]>[0], ...rest: unknown[]): Promise<never> {
    const method = METHODS.find((each) => each === request.method);
    // Only a relayed request allows this. Its result is checked by the client that it is for.
    const isRelayed = (rest[0] as RequestOptions | undefined)?.allowInputRequired;
    const [schema, options] =
      method && rest.length < 2 ? [isRelayed ? UNCHECKED : this.#schemaFor(method), ...rest] : rest;
    return super.request(request, schema as StandardSchemaV1<never>, options as RequestOptions);
  }

  /** Checks a result as the SDK does, and takes only the defaults from the SDK's copy. */
  #schemaFor(method: (typeof METHODS)[number]): StandardSchemaV1<object> {
    const validate = (result: unknown): StandardSchemaV1.Result<object> => {
      // The SDK exports no schema for one protocol version. Only a subclass can reach them.
      const checked = this._wireCodec().validateResult(method as "tools/call", result);
      if (checked.ok) return { value: { ...checked.value, ...(result as object) } };
      return { issues: [{ message: "message" in checked ? checked.message : checked.reason }] };
    };
    return { "~standard": { version: 1, vendor: "larkspur", validate } };
  }
}
