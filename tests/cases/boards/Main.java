import java.util.*;
public class Main {
  static int[] dr={-1,0,1,0}, dc={0,1,0,-1};
  public static void main(String[] a){
    Scanner s=new Scanner(System.in);
    int n=s.nextInt(), m=s.nextInt(), r=s.nextInt(), c=s.nextInt(), d=s.nextInt();
    int[][] map=new int[n][m];
    for(int i=0;i<n;i++) for(int j=0;j<m;j++) map[i][j]=s.nextInt();
    int cnt=0;
    while(true){
      if(map[r][c]==0){ map[r][c]=2; cnt++; }
      boolean dirty=false;
      for(int k=0;k<4;k++) if(map[r+dr[k]][c+dc[k]]==0) dirty=true;
      if(dirty){
        d=(d+3)%4;
        if(map[r+dr[d]][c+dc[d]]==0){ r+=dr[d]; c+=dc[d]; }
      } else {
        if(map[r-dr[d]][c-dc[d]]==1) break;
        r-=dr[d]; c-=dc[d];
      }
    }
    System.out.println(cnt);
  }
}
