print(sum(input().split()))
