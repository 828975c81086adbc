// Why something was refused, by the server or by a form that could not read what was typed.

/** @typedef {{field: string, detail: string}} FieldError */

export class Problem extends Error {
  /** @param {{status: number, detail: string, field?: string, errors?: FieldError[]}} problem */
  constructor({ status, detail, field, errors }) {
    super(detail);
    this.status = status;
    /** Every wrong field. */
    this.errors = errors ?? (field ? [{ field, detail }] : []);
  }
}

/** @param {...FieldError} errors */
export function invalid(...errors) {
  return new Problem({ status: 422, detail: errors[0].detail, errors });
}

/**
 * @param {unknown} error
 * @param {number} status
 */
export function hasStatus(error, status) {
  return error instanceof Problem && error.status === status;
}

/**
 * Whether the same request may well succeed later.
 * @param {unknown} error
 */
export function isPassing(error) {
  return error instanceof Problem && (error.status >= 500 || error.status === 429);
}

/**
 * Resolves to nothing if what was asked for has been deleted.
 * @template Reply
 * @param {Promise<Reply>} reply
 */
export function unlessGone(reply) {
  return reply.catch((error) => {
    if (!hasStatus(error, 404)) throw error;
    return undefined;
  });
}
