format: 1
marks:
  right:
    cost: {points: 2, hand_in: 40b565f7ee}
    why: {comments: [marker1-1], hand_in: 40b565f7ee}
  mended:
    cost: {points: 1, hand_in: 3b5425a879}
    why: {points: 4, note: Well argued., hand_in: 3b5425a879}
  unsigned:
    cost: {points: 1, hand_in: 3b5425a879}
    why: {points: 0, hand_in: 3b5425a879}
comments:
  marker1-1: {about: why, points: -1, text: No word on the input.}
