import type { Subscription } from "../domain/subscription.js";

export interface Subscriptions {
  all(): Promise<Subscription[]>;
  add(subscription: Subscription): Promise<void>;
}
