import * as z from "zod";

/** A paper as the store keeps it. `summary` is its abstract, and `published` is YYYY-MM-DD. */
export const paperSchema = z.object({
  id: z.string(),
  title: z.string(),
  authors: z.array(z.string()),
  published: z.string(),
  summary: z.string(),
  pdf_url: z.string(),
});

export type Paper = z.infer<typeof paperSchema>;

/** The acknowledgement that arXiv asks every product that uses its API to show. */
export const CREDIT = "Thank you to arXiv for use of its open access interoperability.";
