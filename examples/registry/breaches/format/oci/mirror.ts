import { Pool } from "pg"; // breaks: no-direct-db
import { coordinatesOf } from "../maven/coordinates.js"; // breaks: format-isolation

export const mirror = (path: string) => new Pool().query("insert into mirrors values ($1)", [coordinatesOf(path)]);
