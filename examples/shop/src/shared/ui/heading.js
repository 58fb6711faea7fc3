export const heading = (text) => `== ${text} ==`;
