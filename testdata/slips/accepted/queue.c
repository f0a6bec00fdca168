#include <stdio.h>
#include <string.h>
#define MAXN 1005
#define MAXQ 5000

char vis[MAXN][MAXN];
int qa[MAXQ], qb[MAXQ], pre[MAXQ], op[MAXQ];
int head, tail;
char name[6][10] = {"fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"};

void push(int a, int b, int o)
{
    if (vis[a][b]) return;
    vis[a][b] = 1;
    qa[tail] = a;
    qb[tail] = b;
    pre[tail] = head;
    op[tail] = o;
    tail++;
}

void print(int k)
{
    if (k == 0) return;
    print(pre[k]);
    printf("%s\n", name[op[k]]);
}

int main()
{
    int A, B, C, a, b, t, i;
    while (scanf("%d %d %d", &A, &B, &C) != EOF)
    {
        head = tail = 0;
        push(0, 0, -1);
        while (head < tail)
        {
            a = qa[head];
            b = qb[head];
            if (b == C) break;
            push(A, b, 0);
            push(a, B, 1);
            push(0, b, 2);
            push(a, 0, 3);
            /* pour A into B */
            t = a < B - b ? a : B - b;
            push(a - t, b + t, 4);
            /* pour B into A */
            t = b < A - a ? b : A - a;
            push(a + t, b - t, 5);
            head++;
        }
        print(head);
        printf("success\n");
        for (i = 0; i < tail; i++)
            vis[qa[i]][qb[i]] = 0;
    }
    return 0;
}
