import type { Bench, Check } from "../../src/api.ts";

const METADATA_PATH = "/.well-known/oauth-protected-resource/mcp";
const HOUR = 3600;

const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "checker", version: "1.0.0" },
  },
};

export default async function checks({
  httpServer,
  issuer,
  random,
  expect,
}: Bench): Promise<Check[]> {
  const { url: ISSUER, bearer } = await issuer();
  // These host names appear only in claims. Every request goes to loopback.
  const origin = (): string => `https://${random.word()}.example`;
  const ours = origin();
  const RESOURCE = `${ours}/mcp`;
  const payroll = httpServer({ ISSUER, RESOURCE });
  const now = Math.floor(Date.now() / 1000);

  async function expectStatus(wanted: number, claims: object, hint?: string): Promise<void> {
    const status = await payroll.post("/mcp", INITIALIZE, bearer({ aud: RESOURCE, ...claims }));
    const what = Object.entries(claims).map(([name, value]) =>
      value === undefined ? `no ${name}` : `the ${name} ${JSON.stringify(value)}`,
    );
    const isOtherRefusal = wanted === 401 && status >= 400;
    expect(
      status === wanted,
      `status ${wanted}, for a token with ${what.join(" and ")}`,
      undefined,
      isOtherRefusal ? "Refuse with 401, which is what makes a client sign in again." : hint,
    );
  }

  return [
    {
      name: "A token for this server is let in",
      hint: "The audience is the whole of RESOURCE, and the issuer is ISSUER. Take both from the variables.",
      async run() {
        await expectStatus(200, { aud: RESOURCE });
        const client = await payroll.connect("/mcp", bearer({ aud: RESOURCE }));
        expect((await client.call("next_payday")).ok, "a success");
        await expectStatus(
          200,
          { aud: [`${origin()}/mcp`, RESOURCE] },
          "aud may be a list. It is enough that this server is in it.",
        );
      },
    },
    {
      name: "A token for another audience is refused",
      hint: "The issuer signs every server's tokens with the same key, so a good signature is not enough. Give jwtVerify the audience.",
      async run() {
        await expectStatus(401, { aud: `${origin()}/mcp` });
        for (const aud of [`${RESOURCE}-${random.word()}`, `${ours}/${random.word()}`, ours])
          await expectStatus(
            401,
            { aud },
            "That is another server, with a similar URL. The audience must match whole.",
          );
        await expectStatus(
          401,
          { aud: undefined },
          "A token that names no audience was not made for this server. Don't skip the test when aud is missing.",
        );
      },
    },
    {
      name: "A token must be the issuer's, and must expire",
      hint: "Read no claim until the signature has been checked. jwtVerify does that, and decodeJwt does not.",
      async run() {
        const forged = bearer({ aud: RESOURCE }, { forged: true });
        const status = await payroll.post("/mcp", INITIALIZE, forged);
        expect(status === 401, "status 401, for a token that another key signed");
        await expectStatus(
          401,
          { iss: origin() },
          "Several issuers may share a key. Give jwtVerify the issuer too.",
        );
        await expectStatus(
          401,
          { exp: now - random.integer(1, 48) * HOUR },
          "exp is in seconds since 1970. jwtVerify compares it for you.",
        );
        await expectStatus(
          401,
          { exp: undefined },
          "A token with no exp would be good for ever. Put exp in requiredClaims.",
        );
      },
    },
    {
      name: "A refusal says where to sign in",
      hint: "Give each 401 a WWW-Authenticate header, whose resource_metadata is a full URL. Build it from RESOURCE, which is the address that clients use.",
      async run() {
        const wanted = `resource_metadata="${ours}${METADATA_PATH}"`;
        for (const sent of [{}, bearer({ aud: `${origin()}/mcp` })]) {
          const { status, headers } = await payroll.get("/mcp", sent);
          expect(status === 401, "status 401");
          const challenge = String(headers["www-authenticate"] ?? "no WWW-Authenticate header");
          expect(
            /^Bearer /i.test(challenge) && challenge.includes(wanted),
            `WWW-Authenticate: Bearer ${wanted}`,
            challenge,
          );
        }
        const { status, text } = await payroll.get(METADATA_PATH);
        const hint =
          "A client reads the metadata before it has a token, so that path must stay open.";
        expect(
          status === 200 && text.includes(ISSUER),
          "metadata that names the issuer",
          undefined,
          hint,
        );
      },
    },
  ];
}
