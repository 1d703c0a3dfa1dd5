def with_spans(*a): raise NotImplementedError
