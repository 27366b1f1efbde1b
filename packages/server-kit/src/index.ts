export { reportEncoding } from "./encoding.ts";
export { warn } from "./log.ts";
export { serve } from "./serve.ts";
export type { Role } from "./variant.ts";
