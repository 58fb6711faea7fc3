import { digestOf } from "../cas/digest.js";
import { hasToken } from "../datastore/datastore.js";

export async function mayPublish(authorization: string | undefined): Promise<boolean> {
  const token = /^Bearer (.+)$/.exec(authorization ?? "")?.[1];
  return token !== undefined && hasToken(digestOf(token));
}
