/** A mistake in the user's set-up, as opposed to a bug in the plugin. */
export class SetupError extends Error {
  override readonly name: string = "LayerBoundariesSetupError";

  constructor(message: string) {
    super(`layer-boundaries: ${message}`);
    // ESLint prints the stack, and the plugin's frames would only bury the message.
    this.stack = this.message;
  }
}
