//! etcd and kube-apiserver on loopback. Defaulting and normalising are real, and nothing is scheduled.

use std::fs::File;
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use xtask::process::{Limited, command};

use crate::tools::package;

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Cluster {
    folder: PathBuf,
    url: String,
    token: String,
    servers: Vec<Child>,
}

fn free_addresses() -> Result<[SocketAddr; 3]> {
    let listen = || TcpListener::bind("127.0.0.1:0");
    let listeners = [listen()?, listen()?, listen()?];
    Ok([listeners[0].local_addr()?, listeners[1].local_addr()?, listeners[2].local_addr()?])
}

impl Cluster {
    pub fn start() -> Result<Self> {
        let etcd = package("etcd", "3.4.16")?.join("bin/etcd");
        let api_server = package("kubernetes-server", "1.34.3")?.join("bin/kube-apiserver");
        let folder = xtask::root(".tools/lab/cluster");
        xtask::fresh(&folder)?;
        command("openssl", &["genrsa", "-out", "sa.key", "2048"]).current_dir(&folder).read(1)?;
        let token = command("openssl", &["rand", "-hex", "16"]).read(1)?.trim().to_owned();
        std::fs::write(folder.join("tokens.csv"), format!("{token},lab,lab,system:masters\n"))?;
        std::fs::write(
            folder.join("headers"),
            format!("Authorization: Bearer {token}\nContent-Type: application/json\n"),
        )?;

        let [client, peer, api] = free_addresses()?;
        let mut cluster = Self { folder, url: format!("https://{api}"), token, servers: Vec::new() };
        cluster.serve(
            &etcd,
            &format!(
                "--data-dir etcd --listen-client-urls http://{client} --advertise-client-urls http://{client} \
                 --listen-peer-urls http://{peer} --initial-advertise-peer-urls http://{peer} \
                 --initial-cluster default=http://{peer}"
            ),
        )?;
        // With the webhook plugins off, no object can make the server call out.
        cluster.serve(
            &api_server,
            &format!(
                "--etcd-servers=http://{client} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 \
                 --secure-port={} --endpoint-reconciler-type=none --cert-dir=certs --token-auth-file=tokens.csv \
                 --authorization-mode=RBAC --anonymous-auth=false --profiling=false \
                 --service-account-key-file=sa.key --service-account-signing-key-file=sa.key \
                 --service-account-issuer=https://{api} --service-cluster-ip-range=10.96.0.0/24 \
                 --disable-admission-plugins=ServiceAccount,MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
                api.port()
            ),
        )?;
        let start = Instant::now();
        while cluster.request("readyz", &[]).is_err() {
            ensure!(start.elapsed() < PATIENCE, "the API server is not ready: see {}", cluster.folder.display());
            std::thread::sleep(Duration::from_millis(500));
        }
        Ok(cluster)
    }

    fn serve(&mut self, program: &Path, arguments: &str) -> Result<()> {
        let log = File::create(self.folder.join(program.file_name().unwrap_or_default()).with_extension("log"))?;
        let mut server = command(program, &arguments.split(' ').collect::<Vec<_>>());
        self.servers.push(server.current_dir(&self.folder).env_clear().stdout(log.try_clone()?).stderr(log).spawn()?);
        Ok(())
    }

    fn request(&self, path: &str, options: &[&str]) -> Result<String> {
        command("curl", &["-q", "-fsS", "--noproxy", "*", "--cacert", "certs/apiserver.crt", "-H", "@headers"])
            .args(options)
            .arg(format!("{}/{path}", self.url))
            .current_dir(&self.folder)
            .read(1)
    }

    /// Makes an empty namespace, and gives the environment variables that lead to it.
    pub fn namespace(&self) -> Result<Vec<(&'static str, String)>> {
        let created = self.request("api/v1/namespaces", &["-d", r#"{"metadata":{"generateName":"lab-"}}"#])?;
        let created: serde_json::Value = serde_json::from_str(&created)?;
        Ok(vec![
            ("KUBE_HOST", self.url.clone()),
            ("KUBE_TOKEN", self.token.clone()),
            ("KUBE_CLUSTER_CA_CERT_DATA", std::fs::read_to_string(self.folder.join("certs/apiserver.crt"))?),
            ("KUBE_LOAD_CONFIG_FILE", "false".to_owned()),
            ("TF_VAR_namespace", created["metadata"]["name"].as_str().unwrap_or("").to_owned()),
        ])
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for server in self.servers.iter_mut().rev() {
            let _ = server.kill();
            let _ = server.wait();
        }
    }
}
