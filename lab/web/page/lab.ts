// The state that every view shares, as a Preact context.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Replies } from "../src/api.ts";
import type { Status } from "../src/lab-server.ts";
import type { Place } from "./place.ts";

type Known = Replies["servers"] & Pick<Replies["status"], "calls">;

export interface Lab extends Known {
  place: Place;
  /** A server's status, or undefined while the lab can't be reached. */
  statusOf: (id: string) => Status | undefined;
  /**
   * The server ids in a parameter of the URL, or else `usual`, without any that the lab does not
   * have.
   */
  idsAt: (name: string, usual: string[]) => string[];
  nameOf: (id: string) => string;
  /** Asks for the status now. */
  refresh: () => void;
}

export const LabContext = createContext<Lab | undefined>(undefined);

export function useLab(): Lab {
  return useContext(LabContext) as Lab;
}
