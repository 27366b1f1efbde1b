// Plays an OAuth issuer. It publishes its metadata and its key, and signs whatever a check asks for.
import { generateKeyPairSync, sign } from "node:crypto";
import type { Bench, Issuer } from "../api.ts";

const HEADER = { alg: "ES256", typ: "at+jwt", kid: "checker" };
const TOKEN_SECONDS = 3600;

const newKeys = () => generateKeyPairSync("ec", { namedCurve: "P-256" });
const encode = (part: object): string => Buffer.from(JSON.stringify(part)).toString("base64url");

export async function serveIssuer({ service, random }: Bench): Promise<Issuer> {
  const { publicKey, privateKey } = newKeys();
  const keys = [{ ...publicKey.export({ format: "jwk" }), kid: HEADER.kid, alg: HEADER.alg }];
  const url: string = await service(({ pathname }) => {
    const metadata = {
      issuer: url,
      jwks_uri: `${url}/jwks`,
      authorization_endpoint: `${url}/authorize`,
      token_endpoint: `${url}/token`,
      response_types_supported: ["code"],
    };
    return { status: 200, json: pathname === "/jwks" ? { keys } : metadata };
  });

  return {
    url,
    bearer(claims, { forged = false } = {}) {
      const exp = Math.floor(Date.now() / 1000) + TOKEN_SECONDS;
      const all = { iss: url, exp, sub: random.word(), client_id: random.word(), ...claims };
      const signed = `${encode(HEADER)}.${encode(all)}`;
      const key = forged ? newKeys().privateKey : privateKey;
      const signature = sign("sha256", Buffer.from(signed), { key, dsaEncoding: "ieee-p1363" });
      return { Authorization: `Bearer ${signed}.${signature.toString("base64url")}` };
    },
  };
}
