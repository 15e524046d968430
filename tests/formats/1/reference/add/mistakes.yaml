format: 1
mistakes:
  unsigned:
    says: drops the minus signs
    advice: A negative number lowers the sum.
    caught_by: [examples, random]
    edits:
      - replace: input()
        with: input().replace("-", "")
