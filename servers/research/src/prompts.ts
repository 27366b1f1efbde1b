import * as z from "zod";
import { DEFAULT_RESULTS, MAX_RESULTS } from "./tools.ts";
import { topicName, topicSchema } from "./topic.ts";

// A prompt's arguments are always text, and a host sends an empty one for a field left blank.
const isCount = (text: string): boolean =>
  text === "" || (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_RESULTS);

export const searchPrompt = {
  title: "Survey a topic",
  description: "Finds papers on a topic in arXiv and sums up what they say.",
  argsSchema: z.object({
    topic: topicSchema.describe("A few key words, such as quantum computing"),
    num_papers: z
      .string()
      .trim()
      .refine(isCount, `Give a whole number from 1 to ${MAX_RESULTS}.`)
      .optional()
      .describe(`How many papers to read (default ${DEFAULT_RESULTS})`),
  }),
};

export function writeSearchPrompt({
  topic,
  num_papers,
}: z.infer<typeof searchPrompt.argsSchema>): string {
  return [
    `Survey the research on "${topicName(topic)}".`,
    `Call search_papers with that topic and max_results ${Number(num_papers || DEFAULT_RESULTS)}, then extract_info for each paper.`,
    "For each, give its title, authors, date and id, and its main finding in a sentence or two.",
    "End with what the papers agree on and what they leave open.",
    "Use only what the tools return. If a call fails, say so rather than guess.",
  ].join(" ");
}
