/** Why a move is not made, in whole sentences. */
export class Refusal extends Error {}
