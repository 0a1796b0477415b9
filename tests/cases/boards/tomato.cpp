#include <bits/stdc++.h>
using namespace std;
int board[1002][1002], dist[1002][1002];
int dx[4]={1,0,-1,0}, dy[4]={0,1,0,-1};
int main(){
  int m,n; cin>>m>>n;
  queue<pair<int,int>> Q;
  for(int i=0;i<n;i++) for(int j=0;j<m;j++){
    cin>>board[i][j];
    if(board[i][j]==1) Q.push({i,j});
    if(board[i][j]==0) dist[i][j]=-1;
  }
  while(!Q.empty()){
    auto cur=Q.front(); Q.pop();
    for(int d=0;d<4;d++){
      int nx=cur.first+dx[d], ny=cur.second+dy[d];
      if(nx<0||nx>=n||ny<0||ny>=m) continue;
      if(dist[nx][ny]>=0) continue;
      dist[nx][ny]=dist[cur.first][cur.second]+1;
      Q.push({nx,ny});
    }
  }
  int ans=0;
  for(int i=0;i<n;i++) for(int j=0;j<m;j++) ans=max(ans,dist[i][j]);
  cout<<ans;
}
