/** A refusal, in the shape that OpenAI's clients read. They retry no request with one of these statuses. */
export class ApiError extends Error {
  readonly status: 400 | 403 | 404 | 413;
  /** The field of the request that is at fault. */
  readonly param: string | null;

  constructor(message: string, param: string | null = null, status: ApiError["status"] = 400) {
    super(message);
    this.param = param;
    this.status = status;
  }

  get body(): object {
    const { message, param } = this;
    return { error: { message, type: "invalid_request_error", param, code: null } };
  }
}
