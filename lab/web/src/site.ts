// The page and its API behind their guards. A call can change the user's files, and any site that
// they visit can send requests to loopback.
import { hash } from "node:crypto";
import { serveStatic } from "@hono/node-server/serve-static";
import { STYLE } from "@larkspur/compare/reports/html";
import { isOverLimit } from "@larkspur/platform/http-server";
import { foreignHeader } from "@larkspur/platform/loopback";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { timingSafeEqual } from "hono/utils/buffer";

/** The most megabytes of a request. An eval's results hold every transcript, and grow when quoted. */
const MAX_BODY_MB = { usual: 4, results: 128 };

const [SELF, NONE] = [["'self'"], ["'none'"]];

/** The lab's web app. `page` is the folder that Vite built, and `sandbox` the origin of Apps. */
export function site(api: Hono, page: string, token: string, sandbox: string): Hono {
  const app = new Hono();
  app.use(
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: NONE,
        scriptSrc: SELF,
        // The hash allows the style of a report, which is shown in a frame. An answer's images and
        // audio are `data:` URLs.
        styleSrc: [...SELF, `'sha256-${hash("sha256", STYLE, "base64")}'`],
        imgSrc: [...SELF, "data:"],
        mediaSrc: ["data:"],
        connectSrc: SELF,
        frameSrc: [sandbox],
        baseUri: NONE,
        formAction: NONE,
        frameAncestors: NONE,
      },
      strictTransportSecurity: false,
    }),
  );

  app.use(async (c, next) => {
    const foreign = foreignHeader(c);
    if (foreign === "host")
      return c.json({ error: "The lab answers only at 127.0.0.1 and localhost." }, 403);
    if (foreign) return c.json({ error: "The lab answers only its own page." }, 403);
    await next();
    return c.header("cache-control", "no-store");
  });

  app.use("/api/*", async (c, next) => {
    if (await timingSafeEqual(`Bearer ${token}`, c.req.header("authorization") ?? ""))
      return next();
    const error = 'The token is missing or old. Open the whole URL that "larkspur lab" printed.';
    return c.json({ error }, 401);
  });
  app.use("/api/*", async (c, next) => {
    const most = MAX_BODY_MB[c.req.path === "/api/evals/open" ? "results" : "usual"];
    if (!(await isOverLimit(c.req.raw, most * 2 ** 20))) return next();
    return c.json({ error: `The request is over the limit of ${most} MB.` }, 413);
  });

  return app.route("/api", api).get("*", serveStatic({ root: page }));
}
