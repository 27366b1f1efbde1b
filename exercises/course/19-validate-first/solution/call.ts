import type { Client, JsonSchemaType, Tool } from "@modelcontextprotocol/client";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";

const validator = new AjvJsonSchemaValidator();

/** Runs one of the model's tool calls. The model gets the returned text, or the thrown error. */
export async function callTool(
  client: Client,
  tools: Tool[],
  name: string,
  args: Record<string, unknown>,
): Promise<string> {
  const tool = tools.find((each) => each.name === name);
  if (!tool) throw new Error(`There is no tool named ${name}.`);

  const { valid, errorMessage } = validator.getValidator(tool.inputSchema as JsonSchemaType)(args);
  // The model can correct its call only if it is told what was wrong.
  if (!valid) throw new Error(`The call was not sent: ${errorMessage}.`);

  const { content } = await client.callTool({ name, arguments: args });
  return content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
}
