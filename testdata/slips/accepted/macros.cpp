#include <bits/stdc++.h>
using namespace std;
#define mp make_pair
#define rep(i,n) for(int i=0;i<(n);i++)
typedef pair<int,int> pii;

string s[6]={"fill A","fill B","empty A","empty B","pour A B","pour B A"};
int A,B,C;

pii go(pii u,int k)
{
    int x=u.first,y=u.second;
    switch(k)
    {
        case 0: x=A; break;
        case 1: y=B; break;
        case 2: x=0; break;
        case 3: y=0; break;
        case 4: return mp(max(0,x+y-B),min(B,x+y));
        case 5: return mp(min(A,x+y),max(0,x+y-A));
    }
    return mp(x,y);
}

void bfs()
{
    map<pii,pair<pii,int> > from;
    queue<pii> q;
    pii st=mp(0,0),u;
    q.push(st);
    from[st]=mp(st,-1);
    while(!q.empty())
    {
        u=q.front();
        q.pop();
        if(u.second==C) break;
        rep(i,6)
        {
            pii v=go(u,i);
            if(from.count(v)) continue;
            from[v]=mp(u,i);
            q.push(v);
        }
    }
    // walk back to the start
    vector<int> ans;
    while(u!=st)
    {
        ans.push_back(from[u].second);
        u=from[u].first;
    }
    for(int i=(int)ans.size()-1;i>=0;i--)
        cout<<s[ans[i]]<<"\n";
    cout<<"success"<<endl;
}

int main()
{
    ios::sync_with_stdio(false);
    while(cin>>A>>B>>C)
        bfs();
    return 0;
}
