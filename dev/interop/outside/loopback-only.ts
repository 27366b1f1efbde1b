// Loaded into each outside tool before its own code. A connection to anything but loopback, such as
// an update check, ends the tool and so fails its test.
import { Socket } from "node:net";

const { connect } = Socket.prototype;

Socket.prototype.connect = function (this: Socket, ...args: unknown[]): Socket {
  // Node passes its own, already parsed, arguments as one array.
  const [first, second] = args.flat();
  const target: { host?: unknown; path?: unknown } =
    typeof first === "object" && first ? first : { host: typeof second === "string" && second };
  const host = String(target.path || target.host || "localhost");
  if (!/^(localhost|127(\.\d+){3}|::1)$/.test(host)) {
    console.error(`Stopped before connecting to ${host}, which is not loopback.`);
    process.exit(70);
  }
  return Reflect.apply(connect, this, args);
};
