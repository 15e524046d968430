format: 1
students:
  twice: {entry: {add: new/add.py}}
owners:
  untitled: twice
